"""Prints a comparison of compilers. The first is the baseline, and the last is under test."""

from collections.abc import Callable
from statistics import fmean, geometric_mean
from typing import NamedTuple

from .code_stats import Function
from .measure import Measurement
from .quality import figures

# For each module, each compiler's measurement, in the same order throughout.
Results = dict[str, dict[str, Measurement]]


def _kernels(column: list[Measurement]) -> list[Function]:
    return [f for m in column for f in m.functions.values() if f.occupancy is not None]


def _instructions(measurement: Measurement) -> int:
    return sum(function.instructions for function in measurement.functions.values())


# Label, decimals, and the figure for one compiler's measurements.
Row = tuple[str, int, Callable[[list[Measurement]], float]]
TIME_ROWS: list[Row] = [
    ("CPU time, total (s)", 2, lambda c: sum(m.seconds or 0 for m in c)),
    ("CPU time, geometric mean (s)", 3, lambda c: geometric_mean(m.seconds or 0 for m in c)),
    ("Peak memory, largest (MB)", 0, lambda c: max(m.megabytes or 0 for m in c)),
]
CODE_ROWS: list[Row] = [
    ("Functions", 0, lambda c: sum(len(m.functions) for m in c)),
    ("Fallbacks", 0, lambda c: sum(len(m.fallbacks) for m in c)),
    ("Instructions, total", 0, lambda c: sum(map(_instructions, c))),
    ("Code bytes, total", 0, lambda c: sum(f.code_bytes for m in c for f in m.functions.values())),
    ("Waterfall loops", 0, lambda c: sum(f.waterfalls for m in c for f in m.functions.values())),
]
KERNEL_ROWS: list[Row] = [
    ("VGPRs, kernel mean", 2, lambda c: fmean(f.vgprs for f in _kernels(c))),
    ("SGPRs, kernel mean", 2, lambda c: fmean(f.sgprs for f in _kernels(c))),
    ("Scratch, kernel total (bytes)", 0, lambda c: sum(f.scratch for f in _kernels(c))),
    ("Occupancy, kernel mean", 2, lambda c: fmean(f.occupancy or 0 for f in _kernels(c))),
]


class Total(NamedTuple):
    label: str
    decimals: int
    values: list[float]  # One for each compiler.


def compiled_by_all(results: Results) -> Results:
    return {name: row for name, row in results.items() if not any(m.error for m in row.values())}


def totals(results: Results, compilers: list[str]) -> list[Total]:
    if not results:
        return []
    columns = [[module[compiler] for module in results.values()] for compiler in compilers]
    rows = CODE_ROWS + KERNEL_ROWS if all(map(_kernels, columns)) else CODE_ROWS
    if columns[0][0].seconds is not None:
        rows = rows + TIME_ROWS
    return [Total(label, decimals, list(map(figure, columns))) for label, decimals, figure in rows]


def print_totals(results: Results, compilers: list[str]) -> None:
    """The sums, and then the last compiler against the first, function by function."""
    print(f"{'':32}" + "".join(f"{name:>18}" for name in compilers) + f"{'ratio':>8}")
    for label, decimals, values in totals(results, compilers):
        ratio = f"{values[-1] / values[0]:8.3f}" if values[0] else ""
        print(f"{label:32}" + "".join(f"{value:18,.{decimals}f}" for value in values) + ratio)
    print(f"\nFunction by function, {compilers[-1]} against {compilers[0]}")
    pairs = [(module[compilers[0]], module[compilers[-1]]) for module in results.values()]
    for label, value in figures(pairs).items():
        print(f"{label:40}{value:8.3f}")


def _print_worst(
    title: str, pairs: dict[str, tuple[float | None, float | None]], count: int, by_ratio: bool
) -> None:
    sign = -1 if title == "occupancy" else 1
    known = [(name, a, b) for name, (a, b) in pairs.items() if a is not None and b is not None]
    worse = [(name, a, b) for name, a, b in known if sign * (b - a) > 0]
    better = sum(sign * (b - a) < 0 for _, a, b in known)
    if known:
        print(f"\nWorst {title}: {len(worse)} worse and {better} better, of {len(known)}")
    worse.sort(key=lambda row: row[2] / row[1] if by_ratio else abs(row[2] - row[1]), reverse=True)
    for name, a, b in worse[:count]:
        print(f"  {round(a, 2):>9} -> {round(b, 2):<9} {name[:110]}")


def print_comparison(results: Results, count: int) -> None:
    compilers = list(next(iter(results.values())))
    for name, module in results.items():
        for compiler, measurement in module.items():
            if measurement.error:
                print(f"{compiler} fails on {name}: {measurement.error.splitlines()[0][:200]}")
    results = compiled_by_all(results)
    print(f"Modules that all compile: {len(results)}")
    if not results:
        return
    print_totals(results, compilers)

    modules = {name: (m[compilers[0]], m[compilers[-1]]) for name, m in results.items()}
    fallbacks = [f"{name} {f}" for name, (_, ours) in modules.items() for f in ours.fallbacks]
    if fallbacks:
        print("\nFirst fallbacks:", *(line[:130] for line in fallbacks[:count]), sep="\n  ")
    by_module: dict[str, Callable[[Measurement], float | None]] = {
        "CPU time (s)": lambda m: m.seconds,
        "peak memory (MB)": lambda m: m.megabytes,
        "instructions": lambda m: _instructions(m) or None,
    }
    for title, figure in by_module.items():
        pairs = {name: (figure(a), figure(b)) for name, (a, b) in modules.items()}
        _print_worst(title, pairs, count, by_ratio=True)
    kernels = {
        f"{name} {kernel}": (function, ours.functions[kernel])
        for name, (base, ours) in modules.items()
        for kernel, function in base.functions.items()
        if function.occupancy is not None and kernel in ours.functions
    }
    pairs = {name: (a.instructions, b.instructions) for name, (a, b) in kernels.items()}
    _print_worst("instructions of a kernel", pairs, count, by_ratio=True)
    for title in "VGPRs", "scratch", "occupancy":
        key = title.lower()
        pairs = {name: (getattr(a, key), getattr(b, key)) for name, (a, b) in kernels.items()}
        _print_worst(title, pairs, count, by_ratio=False)
