"""The patch files, and the list that orders them."""

import hashlib
import os
import re
from dataclasses import dataclass
from pathlib import Path

from .diff import paths_in
from .paths import ROOT
from .system import Error, read_text, write_if_changed

SERIES = ROOT / "llvm" / "patches" / "series"


@dataclass
class Patch:
    path: str  # From the top of the repository.
    message: str
    diff: str

    @property
    def topic(self) -> str:
        return Path(self.path).stem

    @property
    def text(self) -> str:
        return f"{self.message}\n\n{self.diff}"


def new_patch(topic: str, files: list[str]) -> Patch:
    if not re.fullmatch(r"[A-Za-z0-9][\w-]*", topic):
        raise Error(f"'{topic}' is not a topic name: use letters, digits and hyphens")
    project = "clang" if all(file.startswith("clang/") for file in files) else "llvm"
    return Patch(f"{project}/patches/{topic}.patch", "", "")


def _read_patch(path: str) -> Patch:
    text = read_text(ROOT / path)
    if text is None:
        raise Error(f"{SERIES} lists {path}, which does not exist")
    # Only a converted file has CR on its first line; otherwise a CR belongs to the patched file.
    if text.partition("\n")[0].endswith("\r"):
        text = text.replace("\r\n", "\n")
    message, marker, rest = text.partition("\ndiff --git ")
    if not marker or not message.strip() or message.startswith("diff --git "):
        raise Error(f"{path} must hold a message that gives its reason, then a diff in git's form")
    patch = Patch(path, message.strip(), marker[1:] + rest)
    for file in paths_in(patch.diff):
        if file.startswith("/") or ".." in Path(file).parts:
            raise Error(f"{path} changes {file}, which is outside the upstream tree")
    return patch


def _lines() -> list[str]:
    return [line.strip() for line in SERIES.read_text().splitlines()]


def _is_entry(line: str) -> bool:
    return bool(line) and not line.startswith("#")


def read_series() -> list[Patch]:
    patches = [_read_patch(line) for line in _lines() if _is_entry(line)]
    topics = [patch.topic for patch in patches]
    for topic in topics:
        if topics.count(topic) > 1:
            raise Error(f"{SERIES} lists the topic {topic} more than once")
    return patches


def digest(patches: list[Patch]) -> str:
    text = "".join(patch.path + patch.text for patch in patches if patch.diff)
    return hashlib.sha256(os.fsencode(text)).hexdigest()


def unlisted_patches() -> list[str]:
    found = {str(path.relative_to(ROOT)) for path in ROOT.glob("*/patches/*.patch")}
    return sorted(found - set(_lines()))


def write_series(patches: list[Patch]) -> None:
    """Write the patches, append the new ones to the list, and remove those that are empty."""
    empty = [patch.path for patch in patches if not patch.diff]
    lines = _lines()
    for patch in patches:
        if patch.diff:
            write_if_changed(ROOT / patch.path, patch.text)
            if patch.path not in lines:
                lines.append(patch.path)
    write_if_changed(SERIES, "".join(f"{line}\n" for line in lines if line not in empty))
    for path in empty:
        (ROOT / path).unlink(missing_ok=True)
