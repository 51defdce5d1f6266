"""The quick build, from packages to programs."""

import os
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


def _configure() -> None:
    # Once CMake has succeeded, Ninja reruns it when needed, unless the checkout has moved.
    cache = read_text(BUILD / "CMakeCache.txt") or ""
    if not (BUILD / "build.ninja").exists() or f"_HOME_DIRECTORY:INTERNAL={ROOT}\n" not in cache:
        run(
            "cmake", "--fresh", "-S", ROOT, "-B", BUILD, "-G", "Ninja", "--log-level=WARNING",
            "-DCMAKE_C_COMPILER=clang-22", "-DCMAKE_CXX_COMPILER=clang++-22",
            f"-DLLVM_DIR={STOCK_BIN.parent}/lib/cmake/llvm",
            show=True,
        )


def default_jobs() -> int:
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return max(1, min(JOBS, memory // BYTES_PER_JOB))


def build(targets: Sequence[str] = (), source: Path | None = None, jobs: int | None = None) -> bool:
    """Build the targets, or everything. Return whether there are device libraries."""
    with locked(BUILD / ".lock"):
        debian.install(LLVM_PACKAGES + OTHER_PACKAGES)
        _check_llvm_version()
        upstream.ensure_tree(source)
        with tree.lock():
            tree.apply()
            changed = tree.patched_files() + tree.unsaved_files()
        write_if_changed(BUILD / "Patched.cmake", overrides.cmake_settings(changed))
        has_device_libs = device_libs.ensure_device_libs()
        _configure()
        names = [ALIASES.get(target, target) for target in targets]
        run("ninja", "-C", BUILD, f"-j{jobs or default_jobs()}", *names, show=True)
    if not has_device_libs:
        say(device_libs.ADVICE)
    return has_device_libs
