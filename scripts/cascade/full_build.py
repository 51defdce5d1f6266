"""The full build: upstream's own CMake on the exported tree, with assertions."""

from collections.abc import Sequence
from pathlib import Path

from . import tree, upstream
from .build import default_jobs
from .git import git, write_tree
from .our_files import CODE_FOLDERS, cmake_file, list_in_cmake, read_ours
from .paths import BUILD, UPSTREAM
from .system import locked, read_text, run

FULL = BUILD / "full"
SOURCE = FULL / "llvm-project"
DEFAULT_TARGETS = ["clang", "lld", "llc", "opt"]
DEFAULT_OPTIONS = [
    "CMAKE_BUILD_TYPE=Release",
    "LLVM_ENABLE_ASSERTIONS=ON",
    "LLVM_ENABLE_PROJECTS=clang;lld",
    "LLVM_TARGETS_TO_BUILD=host;AMDGPU",
]


def update_source() -> None:
    """Git writes only the files that change, so the build stays incremental."""
    with tree.lock():
        tree.apply()
        ours = read_ours(CODE_FOLDERS)
        lists = {file: read_text(UPSTREAM / file) for file in map(cmake_file, ours) if file}
        unsaved = {path: read_text(UPSTREAM / path) for path in tree.unsaved_files()}
        wanted = write_tree(UPSTREAM, "HEAD", unsaved | ours | list_in_cmake(list(ours), lists))
        SOURCE.mkdir(parents=True, exist_ok=True)
        place = {"GIT_WORK_TREE": str(SOURCE), "GIT_INDEX_FILE": str(FULL / "llvm-project.index")}
        git(UPSTREAM, "read-tree", "--reset", "-u", wanted, env=place)


def _configure(options: Sequence[str]) -> None:
    # CMake's cache keeps the options of earlier runs, so the defaults must not be given again.
    configured = (FULL / "build.ninja").exists()
    if options or not configured:
        defaults = [] if configured else DEFAULT_OPTIONS
        settings = [f"-D{option}" for option in [*defaults, *options]]
        run("cmake", "-S", SOURCE / "llvm", "-B", FULL, "-G", "Ninja", *settings, show=True)


def full_build(
    targets: Sequence[str], source: Path | None, jobs: int | None, options: Sequence[str]
) -> None:
    with locked(FULL / ".lock"):
        upstream.ensure_tree(source)
        update_source()
        _configure(options)
        targets = targets or DEFAULT_TARGETS
        run("ninja", "-C", FULL, f"-j{jobs or default_jobs()}", *targets, show=True)
