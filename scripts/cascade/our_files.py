"""Our own files, as they go into upstream's tree."""

import re
from pathlib import PurePosixPath

from .git import Files, list_paths
from .paths import ROOT, UPSTREAM
from .system import Error, read_text

CODE_FOLDERS = ["llvm/include", "llvm/lib", "clang/include", "clang/lib"]


def read_ours(folders: list[str]) -> Files:
    listing = ["--cached", "--others", "--exclude-standard", "--", *folders]
    paths = sorted(list_paths(ROOT, "ls-files", *listing))
    return {path: read_text(ROOT / path) for path in paths if (ROOT / path).exists()}


def cmake_file(path: str) -> str | None:
    """The file in which upstream's build needs this one listed, if it does."""
    if not path.endswith(".cpp") and not path.startswith("clang/lib/Headers/"):
        return None
    candidates = (str(folder / "CMakeLists.txt") for folder in PurePosixPath(path).parents)
    return next(file for file in candidates if (UPSTREAM / file).exists())


def _with_entry(text: str, name: str) -> str | None:
    """Add the name to the first list of its kind of file, in order if the list is."""
    lines = text.splitlines(keepends=True)
    if name in map(str.strip, lines):
        return text
    entry = re.compile(rf"  [\w/-]+{re.escape(PurePosixPath(name).suffix)}\n")
    position = next((i for i, line in enumerate(lines) if entry.fullmatch(line)), None)
    if position is None:
        return None
    while entry.fullmatch(lines[position]) and lines[position].strip().lower() < name.lower():
        position += 1
    return "".join([*lines[:position], f"  {name}\n", *lines[position:]])


def list_in_cmake(paths: list[str], cmake_files: Files) -> Files:
    """The CMake files, with those of the paths added that they do not name yet."""
    result = dict(cmake_files)
    for path in paths:
        if file := cmake_file(path):
            name = str(PurePosixPath(path).relative_to(PurePosixPath(file).parent))
            result[file] = _with_entry(result[file] or "", name)
            if result[file] is None:
                raise Error(f"{file} has no list to add {name} to: add it there in a patch")
    return result
