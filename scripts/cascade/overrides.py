"""Works out what the quick build must recompile for a set of changed upstream files.

The AMDGPU target and the tools' main files are always compiled. Everything else comes from
Debian's archives, so a changed file there is compiled and linked ahead of its archive.
"""

import os
import re
from collections import defaultdict
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

from .git import git
from .paths import STOCK_BIN, UPSTREAM
from .system import Error

ALWAYS_COMPILED = (
    "llvm/lib/Target/AMDGPU/*", "llvm/tools/llc/*", "llvm/tools/opt/opt.cpp",
    "clang/tools/driver/*", "lld/tools/lld/*",
)
# Read by no compiler. Upstream's CMake files matter only to upstream's own build.
NOT_COMPILED = (
    "*/test/*", "*/unittests/*", "*/docs/*", "*/CMakeLists.txt", "*.md", "*.rst", "*.py",
)
# The CMake variable that receives the changed files of each folder; the first match counts.
GROUPS = {
    "clang/lib/Headers/": "CASCADE_PATCHED_RESOURCE_HEADERS",
    "llvm/lib/": "CASCADE_PATCHED_LLVM",
    "llvm/tools/opt/": "CASCADE_PATCHED_OPT",
    "clang/lib/": "CASCADE_PATCHED_CLANG",
    "lld/Common/": "CASCADE_PATCHED_LLD",
    "lld/ELF/": "CASCADE_PATCHED_LLD",
}
# Generated headers that the CMake files provide.
GENERATED = {"lld/ELF/": {"Options.inc"}}

INCLUDE = r'^\s*#\s*include\s*"([^"]+)"'


def _matches(path: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatch(path, pattern) for pattern in patterns)


def _folder(path: str) -> str | None:
    return next((folder for folder in GROUPS if path.startswith(folder)), None)


@cache
def _includes(path: str) -> dict[str, str | None]:
    """Each name that a file includes, with the private file that it means, if there is one."""

    def resolve(name: str) -> str | None:
        candidates = (os.path.normpath(parent / name) for parent in Path(path).parents)
        return next((file for file in candidates if (UPSTREAM / file).is_file()), None)

    text = (UPSTREAM / path).read_text(errors="replace")
    return {name: resolve(name) for name in re.findall(INCLUDE, text, re.MULTILINE)}


def _with_includers(path: str, folder: str) -> set[str]:
    found, pending = {path}, [path]
    while pending:
        header = pending.pop()
        search = ["grep", "-lzF", f'{Path(header).name}"', "--", folder]
        for file in git(UPSTREAM, *search, success=(0, 1)).split("\0")[:-1]:
            if file not in found and header in _includes(file).values():
                found.add(file)
                pending.append(file)
    return found


def _missing_header(source: str, folder: str) -> str | None:
    """A header of the source that only upstream's own build generates."""
    seen, pending = {source}, [source]
    while pending:
        for name, file in _includes(pending.pop()).items():
            if file and file not in seen:
                seen.add(file)
                pending.append(file)
            # Ours lacks the results of upstream's system checks, which this library acts on.
            elif name == "llvm/Config/config.h" and source.startswith("llvm/lib/Support/"):
                return name
            elif not file and name.endswith(".inc") and name not in GENERATED.get(folder, ()):
                if not (STOCK_BIN.parent / "include" / name).exists():
                    return name
    return None


def _files_to_build(path: str) -> set[str]:
    folder = _folder(path)
    if re.match(r"\w+/include/", path):
        raise Error("it is an installed header, which Debian's libraries were compiled with")
    if not folder:
        raise Error("it is not part of the libraries and tools that are linked")
    if not (UPSTREAM / path).exists():
        raise Error("it is deleted, but Debian's copy would still be used")
    if folder == "clang/lib/Headers/":
        return {path}
    if not path.endswith((".cpp", ".h", ".def", ".inc")):
        raise Error("outside the AMDGPU target, only C++ is recompiled")
    affected = {path} if path.endswith(".cpp") else _with_includers(path, folder)
    sources = {file for file in affected if file.endswith(".cpp")}
    for source in sorted(sources):
        if header := _missing_header(source, folder):
            raise Error(f"{source} needs {header}, which only upstream's own build generates")
    return {source for source in sources if not _matches(source, ALWAYS_COMPILED)}


def can_compile(source: str) -> bool:
    """Whether the quick build has all that one of our files, or of upstream's, includes."""
    if _matches(source, ALWAYS_COMPILED) or not (UPSTREAM / source).exists():
        return True
    return not _missing_header(source, _folder(source) or "")


def cmake_settings(changed: list[str]) -> str:
    groups: dict[str, set[str]] = defaultdict(set)
    refusals = []
    for path in sorted(set(changed)):
        if not _matches(path, ALWAYS_COMPILED + NOT_COMPILED):
            try:
                files = _files_to_build(path)
                groups[GROUPS[_folder(path) or ""]] |= files
            except Error as reason:
                refusals.append(f"\n  {path}: {reason}")
    if refusals:
        raise Error("the quick build cannot honour these changes to upstream:" + "".join(refusals))
    return "".join(
        f'list(APPEND {group} "${{CASCADE_UPSTREAM}}/{file}")\n'
        for group, files in sorted(groups.items())
        for file in sorted(files)
    )
