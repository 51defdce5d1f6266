"""Differences between texts: writing, applying and merging them."""

import re
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .git import Files, git
from .system import read_text, write_if_changed

MAX_CONTEXT = 8


class Conflict(Exception):
    """Two edits change the same lines."""


class Hunk(NamedTuple):
    start: int
    end: int
    text: str


def _lines(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _unified(old: str, new: str, context: int) -> str:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_if_changed(folder / "old", old)
        write_if_changed(folder / "new", new)
        options = ["--no-index", "--text", f"-U{context}"]
        output = git(folder, "diff", *options, "old", "new", success=(0, 1))
    return output.partition("+++ b/new\n")[2]


def _hunks(unified: str, new: list[str]) -> list[Hunk]:
    def span(line: str, count: str) -> tuple[int, int]:
        length = int(count or 1)
        start = int(line) - (length > 0)
        return start, start + length

    headers = re.findall(r"^@@ -(\d+),?(\d*) \+(\d+),?(\d*) @@", unified, re.MULTILINE)
    return [Hunk(*span(a, b), "".join(new[slice(*span(c, d))])) for a, b, c, d in headers]


def _file_diff(path: str, old: str | None, new: str | None) -> str:
    """Use the least context that leaves each hunk only one place to apply."""
    before, after = old or "", new or ""
    lines = _lines(before)
    for context in range(1, MAX_CONTEXT + 1):
        body = _unified(before, after, context)
        hunks = _hunks(body, _lines(after))
        if all(before.count("".join(lines[hunk.start:hunk.end])) == 1 for hunk in hunks):
            break
    header = f"diff --git a/{path} b/{path}\n"
    if old is None or new is None:
        header += f"{'new' if old is None else 'deleted'} file mode 100644\n"
    if body:
        header += "--- /dev/null\n" if old is None else f"--- a/{path}\n"
        header += "+++ /dev/null\n" if new is None else f"+++ b/{path}\n"
    return header + body


def make_diff(old: Files, new: Files) -> str:
    changed = sorted(path for path in new if old[path] != new[path])
    return "".join(_file_diff(path, old[path], new[path]) for path in changed)


def paths_in(diff: str) -> list[str]:
    return re.findall(r"^diff --git a/(.+) b/\1$", diff, re.MULTILINE)


def apply_diff(files: Files, diff: str) -> Files:
    paths = paths_in(diff)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for path in paths:
            if (text := files[path]) is not None:
                write_if_changed(folder / path, text)
        git(folder, "apply", "--whitespace=nowarn", stdin=diff)
        return files | {path: read_text(folder / path) for path in paths}


@cache
def merge(base: str | None, ours: str | None, theirs: str | None) -> str | None:
    """Combine two edits of `base`. Unlike in git, edits of neighbouring lines do not conflict."""
    if base == ours or ours == theirs:
        return theirs
    if base == theirs:
        return ours
    if base is None or ours is None or theirs is None:
        raise Conflict
    hunks = {h for side in (ours, theirs) for h in _hunks(_unified(base, side, 0), _lines(side))}
    lines, result, position = _lines(base), "", 0
    for hunk in sorted(hunks):
        if hunk.start < position:
            raise Conflict
        result += "".join(lines[position:hunk.start]) + hunk.text
        position = hunk.end
    return result + "".join(lines[position:])


def merge_with_markers(texts: list[str], labels: list[str]) -> str:
    """Git's merge of ours, the base and theirs, in that order, with its conflict markers."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for number, text in enumerate(texts):
            write_if_changed(folder / str(number), text)
        options = ["--stdout", "--diff3", *(f"-L{label}" for label in labels)]
        return git(folder, "merge-file", *options, "0", "1", "2", success=range(128))
