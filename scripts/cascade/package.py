"""What a package of the toolchain holds."""

import os
import re
from pathlib import Path

from . import device_libs
from .archive import Contents, Link
from .paths import DEVICE_LIBS, ROOT, UPSTREAM
from .system import Error, run

OUR_PROGRAMS = ["clang", "llc", "opt", "lld", "amdgpu-sim"]
# Mostly for the driver. They are Debian's, and look for its shared libraries in ../lib first.
HELPER_PROGRAMS = [
    "clang-linker-wrapper", "clang-offload-bundler", "llvm-ar", "llvm-cxxfilt", "llvm-link",
    "llvm-objcopy", "llvm-objdump", "llvm-offload-binary", "offload-arch",
]
LINKS = {
    "clang++": "clang",
    "ld.lld": "lld",
    "llvm-ranlib": "llvm-ar",
    "amdgpu-compare": "../lib/amdgpu-compare/amdgpu-compare",
}
# The modules of ours that amdgpu-compare imports.
SHARED_MODULES = [
    "__init__", "code_stats", "comparison", "measure", "paths", "quality", "system", "toolchain",
]
# Debian packages whose code is linked into the programs, or copied.
INCLUDED_PACKAGES = ["libllvm22", "libstdc++-12-dev", "libzstd-dev", "zlib1g-dev"]


def version() -> str:
    [found] = re.findall(r"project\(Cascade VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())
    return str(found)


def name() -> str:
    return f"cascade-{version()}"


def timestamp() -> int:
    """Of the last commit. It must change between versions, as ccache tells compilers by it."""
    chosen = os.environ.get("SOURCE_DATE_EPOCH", "")
    if chosen and not chosen.isdecimal():
        raise Error(f"SOURCE_DATE_EPOCH must be a number of seconds, not '{chosen}'")
    committed = run("git", "log", "-1", "--format=%ct", cwd=ROOT, success=(0, 128))
    return int(chosen or committed or (ROOT / "CMakeLists.txt").stat().st_mtime)


def _tree(prefix: str, folder: Path) -> dict[str, Path]:
    return {
        f"{prefix}/{file.relative_to(folder)}": file
        for file in folder.rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    }


def _programs(folder: Path) -> dict[str, Path]:
    programs = {f"bin/{name}": folder / "bin" / name for name in OUR_PROGRAMS + HELPER_PROGRAMS}
    for file in programs.values():
        if not file.exists():
            raise Error(f"{file} is missing: finish the build first")
    found = re.findall(r"(lib(?:LLVM|clang)\S*) => (/.*) \(", run("ldd", *programs.values()))
    return programs | {f"lib/{library}": Path(file) for library, file in found}


def _resources(folder: Path) -> dict[str, Path]:
    if not DEVICE_LIBS.exists():
        raise Error(device_libs.ADVICE)
    [resources] = (folder / "lib" / "clang").iterdir()
    prefix = resources.relative_to(folder)
    bitcode = {f"{prefix}/lib/amdgcn/bitcode/{f.name}": f for f in DEVICE_LIBS.glob("*.bc")}
    return _tree(f"{prefix}/include", resources / "include") | bitcode


def _compare_tool() -> dict[str, Path]:
    return _tree("lib/amdgpu-compare", ROOT / "amdgpu-extras" / "compare") | {
        f"lib/amdgpu-compare/cascade/{module}.py": Path(__file__).with_name(f"{module}.py")
        for module in SHARED_MODULES
    }


def _licences() -> dict[str, Path]:
    licences = {
        "llvm": UPSTREAM / "llvm" / "LICENSE.TXT",
        "rocm-device-libs": device_libs.licence(),
        **{package: Path("/usr/share/doc", package, "copyright") for package in INCLUDED_PACKAGES},
    }
    others = {f"share/licenses/{name}.txt": file for name, file in licences.items()}
    return {"LICENSE": ROOT / "LICENSE", **others}


def contents(folder: Path) -> Contents:
    """For the build whose bin/ and lib/ are in `folder`."""
    return {
        **_programs(folder),
        **{f"bin/{name}": Link(target) for name, target in LINKS.items()},
        **_resources(folder),
        **_compare_tool(),
        **_licences(),
        **_tree("amdgpu-extras/examples", ROOT / "amdgpu-extras" / "examples"),
        **_tree("docs", ROOT / "docs"),
    }
