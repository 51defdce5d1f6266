"""Our own files, as they go into upstream's tree."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from .git import Files, git
from .paths import ROOT, UPSTREAM
from .portable_tests import portable_tests
from .system import Error, read_text

CODE_FOLDERS = ["llvm/include", "llvm/lib", "clang/include", "clang/lib"]
TEST_FOLDERS = ["llvm/test", "clang/test"]


def _read(folders: list[str]) -> dict[str, str]:
    # With no index, git lists all that it does not ignore, and the checkout need not be a clone.
    repository = {"GIT_DIR": str(UPSTREAM / ".git"), "GIT_INDEX_FILE": str(UPSTREAM / ".git/none")}
    listing = git(ROOT, "ls-files", "-z", "-o", "--exclude-standard", *folders, env=repository)
    return {path: read_text(ROOT / path) or "" for path in listing.split("\0")[:-1]}


def read_code() -> dict[str, str]:
    return _check_names(_read(CODE_FOLDERS))


def read_tests() -> dict[str, str]:
    return _check_names(portable_tests(_read(TEST_FOLDERS)))


def _check_names(files: dict[str, str]) -> dict[str, str]:
    if taken := [path for path in files if (UPSTREAM / path).exists()]:
        raise Error(f"upstream has a file of the same name: rename {', '.join(taken)}")
    return files


def _cmake_file(path: str) -> str | None:
    """The file in which upstream's build needs this one listed, if it does."""
    if not path.endswith(".cpp") and not path.startswith("clang/lib/Headers/"):
        return None
    candidates = (str(folder / "CMakeLists.txt") for folder in PurePosixPath(path).parents)
    return next(file for file in candidates if (UPSTREAM / file).exists())


def cmake_files(paths: Iterable[str]) -> set[str]:
    return {file for file in map(_cmake_file, paths) if file}


def _with_entry(text: str, name: str) -> str | None:
    """Add the name to the first list of its kind of file, in order if the list is."""
    lines = text.splitlines(keepends=True)
    if name in map(str.strip, lines):
        return text
    entry = re.compile(rf"  [\w/-]+{re.escape(PurePosixPath(name).suffix)}\n")
    position = next((i for i, line in enumerate(lines) if entry.fullmatch(line)), None)
    if position is None:
        return None
    for line in lines[position:]:
        if not entry.fullmatch(line) or line.strip().lower() > name.lower():
            break
        position += 1
    return "".join([*lines[:position], f"  {name}\n", *lines[position:]])


def list_in_cmake(paths: Iterable[str], files: Files) -> Files:
    """Add those of our paths that the CMake files among `files` do not name yet."""
    result = dict(files)
    for path in paths:
        if file := _cmake_file(path):
            name = str(PurePosixPath(path).relative_to(PurePosixPath(file).parent))
            result[file] = _with_entry(result[file] or "", name)
            if result[file] is None:
                raise Error(f"{file} has no list to add {name} to: add it there in a patch")
    return result
