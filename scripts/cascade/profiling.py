"""Runs the training compilations under the sampler, and names the functions that it finds."""

import sys
import tempfile
from array import array
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .paths import ROOT, STOCK_BIN, TUNING
from .system import run


class Symbol(NamedTuple):
    address: int
    size: int
    name: str
    file: str  # A member of an archive is ARCHIVE[MEMBER].


def functions(*files: Path) -> Iterator[Symbol]:
    table = run(STOCK_BIN / "llvm-nm", "--defined-only", "--portability", "-A", "--quiet", *files)
    for line in table.splitlines():
        file, _, entry = line.rpartition(": ")
        *name, kind, address, size = entry.split(" ")
        if kind in "tTW" and size != "0":
            yield Symbol(int(address, 16), int(size, 16), " ".join(name), file)


def train(clang: Path, jobs: int, **environment: object) -> None:
    settings = [f"{name}={value}" for name, value in environment.items()]
    run(sys.executable, ROOT / "test-suite/corpus/training.py", clang, f"-j{jobs}", *settings)


def sample(clang: Path, jobs: int) -> Counter[str]:
    """The number of samples in each of clang's functions. Needs the target `sampler`."""
    with tempfile.NamedTemporaryFile() as file:
        # LD_PRELOAD cannot hold a path with spaces.
        search = {"LD_LIBRARY_PATH": TUNING, "LD_PRELOAD": "libsampler.so"}
        train(clang, jobs, **search, CASCADE_SAMPLES=file.name)
        addresses = Counter(array("Q", file.read()))
    symbols = sorted(functions(clang))
    samples: Counter[str] = Counter()
    for address, count in addresses.items():
        symbol = symbols[bisect(symbols, address, key=lambda symbol: symbol.address) - 1]
        if 0 <= address - symbol.address < symbol.size:
            samples[symbol.name] += count
    return samples
