"""The cases that fail with stock's compiler."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from cascade.toolchain import PROCESSORS

FILE = Path(__file__).with_name("stock-failures.toml")


@dataclass
class KnownFailure:
    cause: str
    cases: dict[str, list[str]]  # By file.
    processors: list[str] = field(default_factory=lambda: PROCESSORS)
    levels: list[str] = field(default_factory=lambda: ["0", "2"])
    may_pass: bool = False


def stock_failures(processor: str, level: str) -> dict[tuple[str, str], KnownFailure]:
    """By the names of the file and of the case."""
    entries = [KnownFailure(**entry) for entry in tomllib.loads(FILE.read_text())["failure"]]
    return {
        (file, case): entry
        for entry in entries
        if processor in entry.processors and level in entry.levels
        for file, cases in entry.cases.items()
        for case in cases
    }
