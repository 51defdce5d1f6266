"""Git plumbing, independent of the user's configuration so that its output is reproducible."""

import os
from collections.abc import Container, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from .system import Argument, run, write_if_changed

# File contents by path; None stands for a file that does not exist.
Files = dict[str, str | None]

IDENTITY = "Cascade <cascade@invalid> 0 +0000"


class Commit(NamedTuple):
    message: str
    changes: Files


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


def write_files(folder: Path, files: Files) -> None:
    for path, text in files.items():
        if text is None:
            (folder / path).unlink(missing_ok=True)
        else:
            write_if_changed(folder / path, text)


def write_commits(
    folder: Path, branch: str, base: str, commits: Iterable[Commit], identity: str = IDENTITY
) -> None:
    """Make the branch these commits on top of `base`, leaving the index and the files alone."""

    def data(text: str) -> str:
        return f"data {len(os.fsencode(text))}\n{text}\n"

    stream = f"reset refs/heads/{branch}\nfrom {base}^0\n"
    for message, changes in commits:
        stream += f"commit refs/heads/{branch}\ncommitter {identity}\n" + data(f"{message}\n")
        for path, text in changes.items():
            mode = "755" if os.access(folder / path, os.X_OK) else "644"
            stream += f"D {path}\n" if text is None else f"M {mode} inline {path}\n{data(text)}"
    git(folder, "fast-import", "--quiet", "--force", stdin=stream)


def changes(old: Files, new: Files) -> Files:
    return {path: text for path, text in new.items() if old.get(path) != text}
