"""Measures how the time and memory of llc grow with the size of its input."""

import re
import tempfile
from pathlib import Path

import shapes
from cascade.measure import STOCK, Measurement, time_llc

SIZES = (300, 3000)

# For each shape and compiler, one measurement for each size.
Growth = dict[str, dict[str, list[Measurement]]]


def time_text(text: str, processor: str, repeat: int) -> dict[str, Measurement]:
    with tempfile.TemporaryDirectory() as folder:
        module = Path(folder) / "module.ll"
        module.write_text(text)
        return time_llc(module, processor, "-O3", repeat)


def measure(processor: str, pattern: str, repeat: int) -> Growth:
    growth: Growth = {}
    for shape in shapes.SHAPES:
        if re.search(pattern, shape):
            runs = [time_text(shapes.module(shape, size), processor, repeat) for size in SIZES]
            growth[shape] = {name: [run[name] for run in runs] for name in runs[0]}
    return growth


def failed(growth: Growth) -> bool:
    ours = (runs for shape in growth.values() for name, runs in shape.items() if name != STOCK)
    return any(run.error for runs in ours for run in runs)


def _series(values: list[float], unit: str) -> str:
    text = " -> ".join(f"{value:,.0f}" for value in values) + f" {unit}"
    return f"{text} ({values[-1] / values[0]:.1f}x)"


def print_growth(growth: Growth) -> None:
    for shape, compilers in growth.items():
        for name, runs in compilers.items():
            if errors := [run.error for run in runs if run.error]:
                print(f"{shape:16}{name:9}fails: {errors[0]}")
                continue
            time = _series([1000 * (run.seconds or 0) for run in runs], "ms")
            memory = _series([run.megabytes or 0 for run in runs], "MB")
            print(f"{shape:16}{name:9}{time:>32}{memory:>28}")
