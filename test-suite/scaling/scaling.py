"""Measures how the time and memory of llc grow with the size of its input."""

import re
import tempfile
from pathlib import Path

import shapes
from cascade import toolchain
from cascade.measure import Measurement, measure_run

SIZES = (300, 3000)
EMPTY = "empty_kernel"

# For each shape and compiler, one measurement for each size.
Growth = dict[str, dict[str, list[Measurement]]]


def _measure(text: str, processor: str, repeat: int) -> dict[str, Measurement]:
    found = {"stock": Measurement(), "Cascade": Measurement()}
    with tempfile.TemporaryDirectory() as folder:
        module = Path(folder) / "module.ll"
        module.write_text(text)
        for _ in range(repeat):
            for name, into in found.items():
                measure_run([*toolchain.llc(processor, name == "stock"), "-O3"], module, into)
    return found


def measure(processor: str, pattern: str, repeat: int) -> Growth:
    growth: Growth = {}
    for shape in [EMPTY, *shapes.SHAPES]:
        if not re.search(pattern, shape):
            continue
        if shape == EMPTY:
            texts = ["define amdgpu_kernel void @k() { ret void }"]
        else:
            texts = [shapes.module(shape, size) for size in SIZES]
        runs = [_measure(text, processor, repeat) for text in texts]
        growth[shape] = {name: [run[name] for run in runs] for name in runs[0]}
    return growth


def failed(growth: Growth) -> bool:
    return any(run.error for shape in growth.values() for run in shape["Cascade"])


def _series(values: list[float], unit: str) -> str:
    text = " -> ".join(f"{value:,.0f}" for value in values) + f" {unit}"
    return text if len(values) == 1 else f"{text} ({values[-1] / values[0]:.1f}x)"


def print_growth(growth: Growth) -> None:
    for shape, compilers in growth.items():
        for name, runs in compilers.items():
            if errors := [run.error for run in runs if run.error]:
                print(f"{shape:16}{name:9}fails: {errors[0]}")
                continue
            time = _series([1000 * (run.seconds or 0) for run in runs], "ms")
            memory = _series([run.megabytes or 0 for run in runs], "MB")
            print(f"{shape:16}{name:9}{time:>32}{memory:>28}")
