#!/usr/bin/env python3
"""Measure the simulator's speed, start-up time and memory."""

import json
import site
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

site.addsitedir(str(Path(__file__).resolve().parents[2] / "scripts"))
from cascade import toolchain  # noqa: E402
from cascade.paths import BIN  # noqa: E402
from cascade.system import resource_usage, run, run_main  # noqa: E402

SOURCE = Path(__file__).with_name("Inputs") / "arithmetic.cl"
BLOCK = 256
TURNS = 100_000
LARGE_GRID = 1 << 24
REPEATS = 3


@dataclass
class Figures:
    """The rates are wave instructions a second, as --stats counts them."""

    integer_rate: float
    float_rate: float
    startup_milliseconds: float
    one_workgroup_megabytes: float
    large_grid_megabytes: float

    def __str__(self) -> str:
        return (
            f"{self.integer_rate / 1e6:.1f} million integer and {self.float_rate / 1e6:.1f} "
            f"million float wave instructions a second; starts in "
            f"{self.startup_milliseconds:.1f} ms; {self.one_workgroup_megabytes:.0f} MB for "
            f"{BLOCK} work-items, {self.large_grid_megabytes:.0f} MB for {LARGE_GRID:,}"
        )


class Run(NamedTuple):
    seconds: float  # User and system time of the whole process.
    instructions: int
    megabytes: float


def simulate(code_object: Path, kernel: str, grid: int, turns: int) -> Run:
    stats = code_object.with_suffix(".json")
    usage = resource_usage(
        BIN / "amdgpu-sim", code_object, f"--kernel={kernel}", f"--grid={grid}",
        f"--block={BLOCK}", f"--stats={stats}", f"u32[{BLOCK}]", f"u32={turns}",
    )
    instructions = json.loads(stats.read_text())["kernels"][0]["instructions"]
    return Run(usage.ru_utime + usage.ru_stime, instructions, usage.ru_maxrss / 1024)


def measure(processor: str) -> Figures:
    """Stock compiles the kernels, so that only the simulator moves the figures."""
    with tempfile.TemporaryDirectory() as folder:
        code_object = Path(folder) / "arithmetic.hsaco"
        run(*toolchain.clang(processor, SOURCE, stock=True), "-O2", "-o", code_object)

        def fastest(kernel: str, turns: int) -> Run:
            return min(simulate(code_object, kernel, BLOCK, turns) for _ in range(REPEATS))

        integer, floating = fastest("integer", TURNS), fastest("floating", TURNS)
        small = fastest("integer", 0)
        large = simulate(code_object, "integer", LARGE_GRID, 0)
    return Figures(
        integer.instructions / integer.seconds,
        floating.instructions / floating.seconds,
        small.seconds * 1000,
        small.megabytes,
        large.megabytes,
    )


def main() -> None:
    for processor in toolchain.PROCESSORS:
        print(f"{processor}: {measure(processor)}", flush=True)


if __name__ == "__main__":
    run_main(main)
