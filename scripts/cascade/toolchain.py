"""How the tests and benchmarks call Cascade's tools and Debian's stock ones."""

from pathlib import Path

from .paths import BIN, DEVICE_LIBS, ROOT, STOCK_BIN
from .system import Argument, run

TRIPLE = "amdgcn-amd-amdhsa"
PROCESSORS = ["gfx942", "gfx1100", "gfx1201"]
# These make a fallback to SelectionDAG, or invalid machine code, an error.
STRICT_LLC = ["-verify-machineinstrs", "-global-isel-abort=1"]


def tools(stock: bool) -> Path:
    return STOCK_BIN if stock else BIN


def wave_sizes(processor: str) -> list[int]:
    """The default comes first."""
    return [64] if processor.startswith("gfx9") else [32, 64]


def through_clang(llc_flags: list[str]) -> list[str]:
    return [word for flag in llc_flags for word in ("-mllvm", flag)]


def llc(processor: str, stock: bool = False) -> list[Argument]:
    return [tools(stock) / "llc", f"-mtriple={TRIPLE}", f"-mcpu={processor}", "-filetype=obj"]


def device_code_only(processor: str, hip: bool) -> list[str]:
    """The flags for which clang writes the code of one processor, with no bundle around it."""
    if not hip:
        return [f"--target={TRIPLE}", f"-mcpu={processor}"]
    only = ["--cuda-device-only", "--no-gpu-bundle-output", "-fuse-cuid=none"]
    return [f"--offload-arch={processor}", *only]


def clang(processor: str, source: Path, stock: bool = False) -> list[Argument]:
    """Compiles OpenCL, HIP or IR to a code object that is linked and not bundled."""
    command: list[Argument] = [tools(stock) / "clang"]
    if stock:
        command.append(f"--rocm-device-lib-path={DEVICE_LIBS}")
    hip = source.suffix == ".hip"
    if stock and hip:
        command += ["-include", ROOT / "clang/lib/Headers/__clang_hip5_compat.h"]
    return [*command, *device_code_only(processor, hip), source]


def link(object_file: Path, code_object: Path) -> None:
    run(STOCK_BIN / "ld.lld", "-shared", "--no-undefined", object_file, "-o", code_object)
