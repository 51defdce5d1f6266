"""Where things are."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
UPSTREAM = ROOT / ".llvm-project"
BUILD = ROOT / "build"
# The variable chooses the programs of another build.
BIN = Path(os.environ.get("CASCADE_BIN", BUILD / "bin")).absolute()
RELEASE = BUILD / "release"
TUNING = BUILD / "tuning"
DOWNLOADS = BUILD / "downloads"
DEVICE_LIBS = BUILD / "device-libs" / "lib" / "amdgcn" / "bitcode"
STOCK_BIN = Path("/usr/lib/llvm-22/bin")
