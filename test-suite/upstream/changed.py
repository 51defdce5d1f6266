"""Reads and refreshes changed.txt, the list of upstream tests that we change on purpose."""

import re
from pathlib import Path
from typing import NamedTuple

from cascade.paths import UPSTREAM
from cascade.system import Error, write_if_changed

TESTS = UPSTREAM / "llvm" / "test" / "CodeGen" / "AMDGPU"
LIST = Path(__file__).with_name("changed.txt")
XPASS = "xpass"

# Line numbers, or XPASS, by test.
Changes = dict[str, set[str]]


class Observation(NamedTuple):
    """The RUN lines of one test that did not pass. It travels in lit's report, as metrics."""

    changed: set[str]  # Different output, from a clean compilation.
    broken: set[str]
    selection_dag: set[str]  # Those of `changed` that do not use GlobalISel.

    def to_metrics(self) -> dict[str, str]:
        return {name: in_order(lines) for name, lines in self._asdict().items() if lines}

    @classmethod
    def from_metrics(cls, metrics: dict[str, str]) -> "Observation":
        return cls(*(set(metrics.get(name, "").split()) for name in cls._fields))


def _read_groups(path: Path) -> dict[str, Changes]:
    groups: dict[str, Changes] = {}
    group = None
    for number, line in enumerate(map(str.strip, path.read_text().splitlines()), 1):
        if reason := re.fullmatch(r"\[(.+)\]", line):
            group = groups.setdefault(reason[1], {})
        elif line and not line.startswith("#"):
            entry = re.fullmatch(rf"(\S+):((?: +\d+| +{XPASS})+)", line)
            if not entry or group is None:
                raise Error(f"{path}:{number}: expected 'TEST: LINE...' under a [reason]")
            group.setdefault(entry[1], set()).update(entry[2].split())
    return groups


def read(path: Path = LIST, tests: Path = TESTS) -> Changes:
    changes: Changes = {}
    for group in _read_groups(path).values():
        for test, lines in group.items():
            if not (tests / test).is_file():
                raise Error(f"{path} lists {test}, which is not one of upstream's tests")
            changes.setdefault(test, set()).update(lines)
    return changes


def in_order(lines: set[str]) -> str:
    return " ".join(sorted(lines, key=lambda line: (len(line), line)))


def refresh(
    observed: dict[str, Observation], reason: str, allow_selection_dag: bool, path: Path = LIST
) -> None:
    """For the tests that ran, drop the lines that pass again, and list those that newly differ."""
    groups = _read_groups(path)
    new_group = groups.setdefault(" ".join(reason.split()), {})
    for test, seen in observed.items():
        new = set(seen.changed) if allow_selection_dag else seen.changed - seen.selection_dag
        for group in groups.values():
            if test in group:
                group[test] &= seen.changed | seen.broken
                new -= group[test]
        new_group.setdefault(test, set()).update(new)

    text = "".join(f"{line}\n" for line in path.read_text().splitlines() if line.startswith("#"))
    for name, group in groups.items():
        entries = [f"{test}: {in_order(lines)}\n" for test, lines in sorted(group.items()) if lines]
        if entries:
            text += f"\n[{name}]\n{''.join(entries)}"
    write_if_changed(path, text)
