"""The linters' command lines."""

import re
from collections import defaultdict
from pathlib import Path

from .paths import BUILD, ROOT

PACKAGES = ["clang-format-22", "clang-tidy-22", "flake8", "mypy", "shellcheck"]
FOLDERS = [".ci", "amdgpu-extras", "clang", "llvm", "scripts", "test-suite"]


def _language(file: Path) -> str:
    if file.suffix:
        return file.suffix
    first_line = file.read_bytes().partition(b"\n")[0]
    if re.match(rb"#!.*python", first_line):
        return ".py"
    return ".sh" if re.match(rb"#!.*sh$", first_line) else ""


def _mypy_commands(python: list[Path]) -> dict[str, list[str]]:
    """One run for each folder that imports its own modules by their bare names."""
    groups = defaultdict(list)
    for file in python:
        parts = file.relative_to(ROOT).parts
        if not re.search(r"(^|/)(tests?/|test_|lit\.cfg)", "/".join(parts)):
            groups["scripts" if parts[0] == "scripts" else "/".join(parts[:2])].append(file)
    search = ":".join(str(ROOT / folder) for folder in sorted(groups))
    return {
        f"mypy {folder}": [
            "env", f"MYPYPATH={ROOT / folder}:{search}", "mypy", f"--config-file={ROOT}/setup.cfg",
            f"--cache-dir={BUILD}/mypy/{folder}", "--follow-imports=silent", *map(str, files),
        ]
        for folder, files in groups.items()
    }


def commands() -> dict[str, list[str]]:
    files = defaultdict(list)
    for folder in FOLDERS:
        for file in sorted((ROOT / folder).rglob("*")):
            if file.is_file() and "Inputs" not in file.parts:
                files[_language(file)].append(file)

    def paths(*suffixes: str) -> list[str]:
        return [str(file) for suffix in suffixes for file in files[suffix]]

    return {
        "clang-format": [
            "clang-format-22", "-n", "-Werror", "--ferror-limit=3", *paths(".cpp", ".c", ".h")
        ],
        "flake8": ["flake8", f"--config={ROOT}/setup.cfg", *paths(".py")],
        "shellcheck": ["shellcheck", *paths(".sh")],
        **_mypy_commands(files[".py"]),
        **{
            f"clang-tidy {Path(file).relative_to(ROOT)}":
                ["clang-tidy-22", "--quiet", "-p", str(BUILD), file]
            for file in paths(".cpp")
        },
    }
