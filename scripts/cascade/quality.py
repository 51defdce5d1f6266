"""Sums up the code of one compiler against a baseline's, function by function."""

from collections.abc import Callable, Iterable
from statistics import fmean, geometric_mean

from .code_stats import Function
from .measure import Measurement

# The only figure for which more is better.
OCCUPANCY = "Occupancy, geometric mean"

Pairs = list[tuple[Function, Function]]


def _ratio(base: int | None, ours: int | None) -> float:
    # A function may use no VGPRs, and most use no scratch.
    return (ours or 1) / (base or 1)


def _mean_ratio(pairs: Pairs, figure: Callable[[Function], int | None]) -> float:
    return geometric_mean(_ratio(figure(base), figure(ours)) for base, ours in pairs)


def figures(modules: Iterable[tuple[Measurement, Measurement]]) -> dict[str, float]:
    """Each module is a pair of the baseline's measurement and ours."""
    functions = [
        (function, ours.functions[name])
        for base, ours in modules
        for name, function in base.functions.items()
        if name in ours.functions
    ]
    if not functions:
        return {}
    found = {
        "Instructions, geometric mean": _mean_ratio(functions, lambda f: f.instructions),
        "Code bytes, geometric mean": _mean_ratio(functions, lambda f: f.code_bytes),
        "VGPRs, geometric mean": _mean_ratio(functions, lambda f: f.vgprs),
    }
    kernels = [(base, ours) for base, ours in functions if base.occupancy is not None]
    if not kernels:
        return found
    longer = [100 * ours.instructions > 115 * base.instructions for base, ours in kernels]
    fewer_waves = [_ratio(base.occupancy, ours.occupancy) < 1 for base, ours in kernels]
    return found | {
        OCCUPANCY: _mean_ratio(kernels, lambda f: f.occupancy),
        "Scratch, ratio of totals": _ratio(
            sum(base.scratch for base, _ in kernels), sum(ours.scratch for _, ours in kernels)
        ),
        "Kernels over 1.15x the instructions (%)": 100 * fmean(longer),
        "Kernels that lose occupancy (%)": 100 * fmean(fewer_waves),
    }
