"""The release build: the plain build, tuned to the training compilations.

Each stage leaves its result in build/tuning, so an interrupted build goes on from there.
"""

import platform
import shutil
import tempfile
from pathlib import Path

from . import bolt, debian, profiling
from .build import ninja
from .paths import BUILD, DEVICE_LIBS, RELEASE, STOCK_BIN, TUNING
from .system import Error, locked, run, say, staged

PACKAGES = ["bolt-22", "libclang-rt-22-dev"]
PLAIN_BIN = BUILD / "bin"
TOOLS = ["clang", "llc", "lld", "opt"]
# The name is also in llvm/cmake/release/CMakeLists.txt.
COUNTS = TUNING / "counts.profdata"
BRANCHES = TUNING / "branches.fdata"


def _is_stale(output: Path, *inputs: Path) -> bool:
    return not output.exists() or any(i.stat().st_mtime > output.stat().st_mtime for i in inputs)


def _count(jobs: int) -> None:
    say("Release: compiling the hot files with counters")
    ninja(["counting-clang"], jobs)
    say("Release: training")
    with tempfile.TemporaryDirectory() as folder, staged(COUNTS) as partial:
        profiling.train(TUNING / "counting/clang", jobs, LLVM_PROFILE_FILE=f"{folder}/%m.profraw")
        run(STOCK_BIN / "llvm-profdata", "merge", folder, "-o", partial)


def _lay_out(jobs: int) -> None:
    if _is_stale(BRANCHES, TUNING / "guided/clang"):
        say("Release: training for the layout")
        bolt.count_branches(TUNING / "guided/clang", BRANCHES, jobs)
    for tool in TOOLS:
        linked, final = TUNING / "guided" / tool, TUNING / "final" / tool
        if _is_stale(final, linked, BRANCHES):
            say(f"Release: laying out {tool}")
            bolt.lay_out(linked, BRANCHES, final, jobs)


def publish() -> None:
    """Make build/release look like build, with the tuned tools in place of the plain ones."""
    with staged(RELEASE) as partial:
        unwanted = shutil.ignore_patterns("*-unittests", *TOOLS)
        shutil.copytree(PLAIN_BIN, partial / "bin", symlinks=True, ignore=unwanted)
        # Not links: the kernel caches what BOLT wrote in huge pages, and maps those whole.
        for tool in TOOLS:
            shutil.copy(TUNING / "final" / tool, partial / "bin")
        for shared in "lib", "device-libs":
            (partial / shared).symlink_to(Path("..", shared))
        if RELEASE.exists():
            RELEASE.rename(partial.with_name("previous"))


def is_behind() -> bool:
    """Whether there is a release build, and the plain build has changed since."""
    plain = [PLAIN_BIN / tool for tool in TOOLS if (PLAIN_BIN / tool).exists()]
    return RELEASE.exists() and _is_stale(RELEASE, *plain)


def check_machine() -> None:
    if platform.machine() != "x86_64":
        raise Error(f"the release build needs x86_64, and this machine is {platform.machine()}")


def build_release(jobs: int) -> None:
    """The plain build must be up to date."""
    with locked(BUILD / ".lock"):
        if not DEVICE_LIBS.exists():
            raise Error("the release build trains on real kernels, which need the device libraries")
        debian.install(PACKAGES)
        # Counts outlive edits: new ones would mean compiling every hot file again.
        if not COUNTS.exists():
            _count(jobs)
        say("Release: compiling the hot files with the counts")
        ninja(["sampler", *(f"guided-{tool}" for tool in TOOLS)], jobs)
        _lay_out(jobs)
        publish()
