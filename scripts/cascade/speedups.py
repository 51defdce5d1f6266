"""Prints how much faster than stock the plain and the release build are."""

from statistics import geometric_mean

from .comparison import Results, compiled_by_all
from .measure import PLAIN, RELEASED, STOCK

# Each column divides the first compiler's time by the second's.
COLUMNS = {
    "plain": (STOCK, PLAIN), "release": (STOCK, RELEASED), "release/plain": (PLAIN, RELEASED)
}


def _speedup(timings: Results, slow: str, fast: str) -> str:
    pairs = [(row[slow].seconds or 0, row[fast].seconds or 0) for row in timings.values()]
    total = sum(a for a, _ in pairs) / sum(b for _, b in pairs)
    return f"{total:.2f}x ({geometric_mean(a / b for a, b in pairs):.2f}x)"


def print_speedups(groups: dict[str, Results]) -> None:
    """One row for each group of inputs: the total, and in brackets the geometric mean."""
    groups = {label: compiled_by_all(timings) for label, timings in groups.items()}
    compilers = {name for timings in groups.values() for row in timings.values() for name in row}
    columns = {title: pair for title, pair in COLUMNS.items() if compilers.issuperset(pair)}
    print(f"{'':24}{'inputs':>6}{'stock (s)':>11}" + "".join(f"{title:>16}" for title in columns))
    for label, timings in groups.items():
        if timings:
            stock = sum(row[STOCK].seconds or 0 for row in timings.values())
            speedups = "".join(f"{_speedup(timings, *pair):>16}" for pair in columns.values())
            print(f"{label:24}{len(timings):6}{stock:11.3f}{speedups}")


def memory_shares(timings: Results) -> dict[str, float]:
    """For each of our builds, the largest ratio of its peak memory to stock's."""
    shares: dict[str, float] = {}
    for row in compiled_by_all(timings).values():
        for name in row.keys() & {PLAIN, RELEASED}:
            share = (row[name].megabytes or 0) / (row[STOCK].megabytes or 1)
            shares[name] = max(share, shares.get(name, 0))
    return dict(sorted(shares.items()))


def faults(timings: Results) -> list[str]:
    """Where one of our builds fails, or the two disagree."""
    found = []
    for name, row in timings.items():
        ours = {compiler: row[compiler] for compiler in (PLAIN, RELEASED) if compiler in row}
        if failed := [compiler for compiler, run in ours.items() if run.error]:
            found.append(f"{failed[0]} fails on {name}")
        elif len({run.digest for run in ours.values()}) > 1:
            found.append(f"the release build's output differs on {name}")
    return found
