"""The full build: upstream's own CMake on the exported tree, with assertions."""

from collections.abc import Sequence
from pathlib import Path

from . import device_libs, our_files, tree, upstream
from .build import default_jobs
from .git import Commit, git, write_commits
from .package import HELPER_PROGRAMS, OUR_PROGRAMS, version
from .paths import BUILD, ROOT, UPSTREAM
from .system import Error, locked, read_text, run, say

FULL = BUILD / "full"
SOURCE = FULL / "llvm-project"
BRANCH = "full-build"
DEFAULT_TARGETS = [*OUR_PROGRAMS, *HELPER_PROGRAMS]
DEFAULT_OPTIONS = [
    "CMAKE_BUILD_TYPE=Release",
    "LLVM_ENABLE_ASSERTIONS=ON",
    "LLVM_ENABLE_PROJECTS=clang;lld",
    "LLVM_TARGETS_TO_BUILD=host;AMDGPU",
    "LLVM_EXTERNAL_PROJECTS=cascade",
    f"LLVM_EXTERNAL_CASCADE_SOURCE_DIR={ROOT}/llvm/cmake/full",
    "PACKAGE_VENDOR=Cascade",
    "LLVM_APPEND_VC_REV=OFF",
]


def commit_source() -> None:
    """Make BRANCH the patched tree, with its unsaved edits and our files."""
    tree.apply()
    code = our_files.read_code()
    edited = [*tree.unsaved_files(), *our_files.cmake_files(code)]
    files = our_files.list_in_cmake(code, {path: read_text(UPSTREAM / path) for path in edited})
    files |= code | our_files.read_tests()
    write_commits(UPSTREAM, BRANCH, "HEAD", [Commit("Add our files", files)])


def update_source() -> None:
    """Git writes only the files that change, so the build stays incremental."""
    with tree.lock():
        commit_source()
        SOURCE.mkdir(parents=True, exist_ok=True)
        place = {"GIT_WORK_TREE": str(SOURCE), "GIT_INDEX_FILE": str(FULL / "llvm-project.index")}
        git(UPSTREAM, "read-tree", "--reset", "-u", BRANCH, env=place)


def _configure(options: Sequence[str]) -> None:
    # CMake's cache keeps the options of earlier runs, so the defaults must not be given again.
    configured = (FULL / "build.ninja").exists()
    if options or not configured:
        naming = f"CLANG_REPOSITORY_STRING=Cascade {version()}"
        defaults = [] if configured else [*DEFAULT_OPTIONS, naming]
        settings = [f"-D{option}" for option in [*defaults, *options]]
        run("cmake", "-S", SOURCE / "llvm", "-B", FULL, "-G", "Ninja", *settings, show=True)


def full_build(
    targets: Sequence[str], source: Path | None, jobs: int | None, options: Sequence[str]
) -> None:
    with locked(FULL / ".lock"):
        upstream.ensure_tree(source)
        targets = targets or DEFAULT_TARGETS
        if "lld" in targets and not (UPSTREAM / "libunwind").exists():
            raise Error(f"{UPSTREAM} lacks libunwind: save your edits, delete it and run again")
        update_source()
        _configure(options)
        run("ninja", "-C", FULL, f"-j{jobs or default_jobs()}", *targets, show=True)
        if "clang" in targets and not device_libs.ensure_device_libs():
            say(device_libs.ADVICE)
