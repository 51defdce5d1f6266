"""Provides ROCm's device libraries at one place in the build folder."""

import os
import shutil
from pathlib import Path

from .paths import DEVICE_LIBS
from .system import Error, run, say, staged

CONDA_PACKAGE = "rocm-device-libs=6.4.3"


def _usable(folder: Path) -> bool:
    # Older libraries, Debian's among them, lack the code object version that clang emits.
    return (folder / "oclc_abi_version_600.bc").exists()


def _installed() -> Path | None:
    roots = [Path("/opt/rocm"), *sorted(Path("/opt").glob("rocm-*"), reverse=True)]
    if chosen := os.environ.get("ROCM_PATH"):
        roots.insert(0, Path(chosen).resolve())
    folders = (root / "amdgcn" / "bitcode" for root in roots)
    return next((folder for folder in folders if _usable(folder)), None)


def _download() -> None:
    say(f"Downloading {CONDA_PACKAGE} from conda-forge")
    with staged(DEVICE_LIBS) as partial:
        prefix = partial.with_name("conda")
        options = ["--yes", "--quiet", "--no-deps", "--override-channels", "-c", "conda-forge"]
        run("micromamba", "create", *options, "--prefix", prefix, CONDA_PACKAGE)
        shutil.copytree(prefix / "lib" / "amdgcn" / "bitcode", partial)
        # A package of the toolchain has to carry their licence.
        for licence in prefix.glob("share/doc/*/LICENSE*"):
            shutil.copy(licence, partial)


def ensure_device_libs() -> bool:
    """Return whether the libraries are there; see ADVICE if not."""
    if _usable(DEVICE_LIBS):
        return True
    DEVICE_LIBS.parent.mkdir(parents=True, exist_ok=True)
    if DEVICE_LIBS.is_symlink():
        DEVICE_LIBS.unlink()
    if installed := _installed():
        say(f"Using the device libraries in {installed}")
        DEVICE_LIBS.symlink_to(installed)
    elif shutil.which("micromamba"):
        try:
            _download()
        except Error as error:
            say(f"warning: {error}")
    return _usable(DEVICE_LIBS)


def licence() -> Path:
    """It is beside downloaded libraries, and under an installation's share/doc."""
    libraries = DEVICE_LIBS.resolve()
    found = sorted(libraries.glob("LICENSE*"))
    for prefix in libraries.parents:
        found += sorted(prefix.glob("share/doc/[Rr][Oo][Cc]m-[Dd]evice-[Ll]ibs/LICENSE*"))
    if not found:
        raise Error(f"cannot find the licence of the device libraries: copy it into {libraries}")
    return found[0]


ADVICE = (
    "There are no ROCm device libraries, so OpenCL and HIP compile only with -nogpulib.\n"
    "Install ROCm 6.4 or later (set ROCM_PATH if it is not in /opt/rocm), or put micromamba on\n"
    f"PATH to get conda-forge's {CONDA_PACKAGE}. Then run scripts/build again."
)
