"""Which topic each of our files belongs to, and which topics need another's code."""

import re
import tomllib
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from .git import Files
from .series import SERIES, Patch
from .system import Error, read_text, say

TOPICS = SERIES.with_name("topics.toml")
INCLUDE = r'#include "([^"]+)"'
# A function or a class, outside any class.
DECLARATION = r"^(?:class|struct) (\w+)[^;\n]*$|^(?:\w[^(\n]*[ *&])?(\w+)\("


def _added_lines(patch: Patch) -> str:
    return "\n".join(re.findall(r"^\+(?!\+\+ )(.*)", patch.diff, re.MULTILINE))


def _included(text: str, ours: dict[str, str]) -> set[str]:
    names = set(re.findall(INCLUDE, text))
    return {path for path in ours for name in names if path.endswith(f"/{name}")}


def _used_headers(patch: Patch, patched: Files, ours: dict[str, str]) -> set[str]:
    """Our headers that the patch includes, or takes a name from in a file that includes them."""
    added = _added_lines(patch)
    words = set(re.findall(r"\w+", added))
    return _included(added, ours) | {
        header
        for text in patched.values()
        for header in _included(text or "", ours)
        if words & set(map("".join, re.findall(DECLARATION, ours[header], re.MULTILINE)))
    }


class Topics:
    def __init__(self, patches: list[Patch], code: dict[str, str]) -> None:
        try:
            tables = tomllib.loads(read_text(TOPICS) or "")
        except tomllib.TOMLDecodeError as error:
            raise Error(f"{TOPICS}: {error}") from None
        self.code = code
        self.features = tables.get("features", {})
        self.names = [patch.topic for patch in patches]
        self.patterns: dict[str, str] = {}
        for topic, patterns in [*self.features.items(), *tables.get("fixes", {}).items()]:
            if not isinstance(patterns, list):
                raise Error(f"{TOPICS}: the value of {topic} must be a list of patterns")
            if topic in self.names:
                self.patterns |= dict.fromkeys(patterns, topic)
            else:
                say(f"warning: {TOPICS} names {topic}, which is not in the series")
        # A source file goes with its header, and that with the first topic to include it.
        self.includers: dict[str, str] = {}
        claimed = {path: self._by_pattern(path) for path in code}
        for patch in patches:
            own = [code[path] for path, topic in claimed.items() if topic == patch.topic]
            for header in _included("\n".join([_added_lines(patch), *own]), code):
                self.includers.setdefault(header.removesuffix(".h"), patch.topic)

    def _by_pattern(self, path: str) -> str | None:
        matching = [pattern for pattern in self.patterns if fnmatchcase(path, f"*/{pattern}")]
        return self.patterns[max(matching, key=len)] if matching else None

    def of_test(self, path: str) -> str | None:
        stem = PurePosixPath(path).stem
        namesakes = (name for name in self.names if stem in (name, name.partition("-")[2]))
        return next(namesakes, None) or self._by_pattern(path)

    def of_code(self, path: str) -> str:
        topic = self._by_pattern(path) or self.includers.get(path.rpartition(".")[0])
        if not topic:
            raise Error(f"{path} belongs to no topic: add it to one in {TOPICS}")
        return topic

    def may_stand_alone(self, patch: Patch, patched: Files) -> bool:
        owners = map(self.of_code, _used_headers(patch, patched, self.code))
        return patch.topic not in self.features and all(owner == patch.topic for owner in owners)
