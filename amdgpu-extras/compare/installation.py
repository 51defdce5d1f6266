"""The files of the toolchain that this program came with."""

import sys
from functools import cache
from pathlib import Path

from cascade.paths import BIN
from cascade.system import Error, run


@cache
def tool(name: str) -> Path:
    # The folder that we were started from, a package's (through a link), or the checkout's.
    for folder in Path(sys.argv[0]).absolute().parent, Path(__file__).parents[2] / "bin", BIN:
        if (folder / "amdgpu-sim").exists():
            return folder / name
    raise Error(f"cannot find Cascade's {name}: run scripts/build, or unpack the whole package")


@cache
def resource_folder() -> Path:
    return Path(run(tool("clang"), "-print-resource-dir").rstrip("\n"))
