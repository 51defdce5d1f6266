"""The quick build, from packages to programs."""

import os
import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path

from . import debian, device_libs, overrides, tree, upstream
from .paths import BUILD, ROOT, STOCK_BIN
from .system import JOBS, Error, locked, read_text, run, say, write_if_changed

# Linked or run together with our code, so they must be of upstream's exact version.
LLVM_PACKAGES = [
    "clang-22", "clang-tools-22", "libclang-22-dev", "liblld-22-dev", "libpolly-22-dev", "lld-22",
    "llvm-22-dev", "llvm-22-tools",
]
OTHER_PACKAGES = [
    "cmake", "git", "libamdhip64-dev", "libedit-dev", "libgmock-dev", "libgtest-dev",
    "libxml2-dev", "libz3-dev", "libzstd-dev", "ninja-build", "xz-utils", "zlib1g-dev",
]
# Programs that are links to another.
ALIASES = {"clang++": "clang", "ld.lld": "lld"}
BYTES_PER_JOB = 2 << 30


def _check_llvm_version() -> None:
    for name, version in debian.installed_versions(LLVM_PACKAGES).items():
        if version != upstream.VERSION:
            raise Error(
                f"Debian's {name} is version {version}, but Cascade is a fork of "
                f"{upstream.VERSION} and links only against that: install that version"
            )


def launcher_setting(launcher: str) -> str:
    """The line of CMake's cache that has every compilation run through the launcher."""
    try:
        words = shlex.split(launcher)
    except ValueError as error:
        raise Error(f"the launcher is not a command: {error}") from None
    if words and not shutil.which(words[0]):
        raise Error(f"the launcher {words[0]} is not installed")
    return f"CMAKE_CXX_COMPILER_LAUNCHER:STRING={';'.join(words)}"


def _configure(launcher: str | None) -> None:
    cache = (read_text(BUILD / "CMakeCache.txt") or "").splitlines()
    settings = [] if launcher is None else [launcher_setting(launcher)]
    options = [f"-D{setting}" for setting in settings if setting not in cache]
    # Once CMake has succeeded, Ninja reruns it when needed, unless the checkout has moved.
    if not (BUILD / "build.ninja").exists() or f"CMAKE_HOME_DIRECTORY:INTERNAL={ROOT}" not in cache:
        options = [
            "--fresh", "-DCMAKE_C_COMPILER=clang-22", "-DCMAKE_CXX_COMPILER=clang++-22",
            f"-DLLVM_DIR={STOCK_BIN.parent}/lib/cmake/llvm", *(f"-D{s}" for s in settings),
        ]
    if options:
        folders = "-S", ROOT, "-B", BUILD
        run("cmake", *folders, "-G", "Ninja", "--log-level=WARNING", *options, show=True)


def default_jobs() -> int:
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return max(1, min(JOBS, memory // BYTES_PER_JOB))


def ninja(targets: Sequence[str], jobs: int) -> None:
    run("ninja", "-C", BUILD, f"-j{jobs}", *targets, show=True)


def build(
    targets: Sequence[str] = (),
    source: Path | None = None,
    jobs: int | None = None,
    launcher: str | None = None,
) -> bool:
    """Build the targets, or everything. Return whether there are device libraries.

    A launcher stays in force until another is given; an empty one means none.
    """
    with locked(BUILD / ".lock"):
        debian.install(LLVM_PACKAGES + OTHER_PACKAGES)
        _check_llvm_version()
        upstream.ensure_tree(source)
        with tree.lock():
            tree.apply()
            changed = tree.patched_files() + tree.unsaved_files()
        write_if_changed(BUILD / "Patched.cmake", overrides.cmake_settings(changed))
        has_device_libs = device_libs.ensure_device_libs()
        _configure(launcher)
        ninja([ALIASES.get(target, target) for target in targets], jobs or default_jobs())
    if not has_device_libs:
        say(device_libs.ADVICE)
    return has_device_libs
