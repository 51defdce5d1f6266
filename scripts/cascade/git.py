"""Git plumbing, independent of the user's configuration so that its output is reproducible."""

import os
import tempfile
from collections.abc import Container, Iterable, Mapping
from pathlib import Path

from .system import Argument, run

# File contents by path; None stands for a file that does not exist.
Files = dict[str, str | None]


def git(
    folder: Path,
    *arguments: Argument,
    stdin: str | None = None,
    success: Container[int] = (0,),
    env: Mapping[str, str] | None = None,
) -> str:
    environment = {
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_CONFIG_NOSYSTEM": "1",
        "GIT_LITERAL_PATHSPECS": "1",
        "GIT_DIR": str(folder / ".git"),
        "GIT_WORK_TREE": str(folder),
        "GIT_INDEX_FILE": str(folder / ".git" / "index"),
    }
    for role in "AUTHOR", "COMMITTER":
        environment |= {f"GIT_{role}_NAME": "Cascade", f"GIT_{role}_EMAIL": "cascade@invalid"}
    environment |= env or {}
    return run("git", *arguments, cwd=folder, env=environment, stdin=stdin, success=success)


def list_paths(folder: Path, command: str, *arguments: Argument) -> list[str]:
    return git(folder, command, "-z", *arguments).split("\0")[:-1]


def read_files(folder: Path, revision: str, paths: Iterable[str]) -> Files:
    files: Files = dict.fromkeys(paths)
    if files:
        for path in list_paths(folder, "ls-tree", "--name-only", revision, "--", *files):
            files[path] = git(folder, "cat-file", "blob", f"{revision}:{path}")
    return files


def write_tree(folder: Path, base: str, files: Files) -> str:
    """Store the tree of `base` with these files replaced, and return its name."""
    with tempfile.TemporaryDirectory() as scratch:
        index = {"GIT_INDEX_FILE": f"{scratch}/index"}
        git(folder, "read-tree", base, env=index)
        entries = ""
        for path, text in files.items():
            blob = git(folder, "hash-object", "-w", "--stdin", stdin=text or "").strip()
            mode = "0" if text is None else "100644"
            entries += f"{mode} {blob}\t{path}\0"
        git(folder, "update-index", "-z", "--index-info", stdin=entries, env=index)
        return git(folder, "write-tree", env=index).strip()
