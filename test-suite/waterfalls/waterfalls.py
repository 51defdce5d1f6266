#!/usr/bin/env python3
"""Check the waterfall kernels in the simulator, and compare their instruction counts with stock's.

Each kernel runs as one wave, with 1, 4 and 32 distinct keys. The baseline is stock's SelectionDAG
or, where that gives wrong values, the best of stock's modes that gives right ones. The image
kernels cannot run, and their baseline is the better of stock's two instruction selectors.
"""

import argparse
import json
import re
import site
import tempfile
from array import array
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

site.addsitedir(str(Path(__file__).resolve().parents[2] / "scripts"))
import images  # noqa: E402
from applications import APPLICATIONS, LATER_APPLICATIONS  # noqa: E402
from cascade import toolchain  # noqa: E402
from cascade.paths import BIN  # noqa: E402
from cascade.system import Error, run, run_main  # noqa: E402
from images import IMAGES  # noqa: E402
from references import DIVERGENT_DESCRIPTOR, KERNELS, TABLE_WORDS, Case  # noqa: E402
from sources import RELOCATE as RELOCATE  # noqa: E402, F401
from sources import assemble, assembly, source_of  # noqa: E402

RUNNABLE = KERNELS | APPLICATIONS | LATER_APPLICATIONS
NAMES = [*RUNNABLE, *IMAGES]
GROUPS: dict[str, Iterable[str]] = {
    "with a divergent buffer descriptor": DIVERGENT_DESCRIPTOR,
    "in HIP and OpenCL": APPLICATIONS,
    "further ones in HIP and OpenCL": LATER_APPLICATIONS,
    "with images, counted from the assembly": IMAGES,
}
KEY_COUNTS = [1, 4, 32]
STOCK_GLOBAL_ISEL = [["-global-isel"], ["-global-isel", "-new-reg-bank-select"]]


@dataclass
class Counts:
    """Executed instructions, for each of KEY_COUNTS."""

    cascade: list[int]
    stock: list[int]
    stock_flags: list[str]
    cascade_occupancy: int
    stock_occupancy: int

    def ratios(self) -> list[float]:
        return [stock / ours for stock, ours in zip(self.stock, self.cascade)]


def make_case(name: str, wave: int, key_count: int) -> Case:
    # The first lane does not have the lowest key, and lanes with one key are not neighbours.
    return RUNNABLE[name]([(5 * t + 3) % key_count for t in range(wave)])


def compile_kernel(
    name: str, processor: str, wave: int, flags: list[str], stock: bool, output: Path
) -> None:
    object_file = output.with_suffix(".o")
    code = assembly(name, processor, wave, flags, stock)
    assemble(code, processor, wave, "-filetype=obj", "-o", object_file)
    toolchain.link(object_file, output)


def simulate(name: str, code_object: Path, wave: int, key_count: int) -> int:
    """Return the number of executed instructions. Wrong values are an error."""
    case = make_case(name, wave, key_count)
    stats = code_object.with_suffix(".json")
    options = ["--kernel=relocate"] if case.has_table else []
    options += [f"--kernel={name.replace('-', '_')}", f"--grid={wave}", f"--block={wave}"]
    for index, argument in enumerate(case.arguments):
        if isinstance(argument, int):
            options.append(f"u32={argument}")
        else:
            file = code_object.with_name(f"arg{index}")
            file.write_bytes(array("I", argument).tobytes())
            options.append(f"u32[]=@{file}")
    output = run(BIN / "amdgpu-sim", code_object, f"--stats={stats}", *options)
    printed = dict(line.split(":") for line in output.splitlines())

    for t in range(wave):
        case.lane(t)
    for index, expected in enumerate(case.arguments):
        if isinstance(expected, int):
            continue
        first = TABLE_WORDS if case.has_table and index == 0 else 0
        found = list(map(int, printed[f"arg{index}"].split()))
        if found[first:] != expected[first:]:
            i = next(i for i in range(first, len(expected)) if found[i] != expected[i])
            raise Error(f"with {key_count} keys, arg{index}[{i}] is {found[i]}, not {expected[i]}")
    return int(json.loads(stats.read_text())["kernels"][-1]["instructions"])


def count(name: str, processor: str, wave: int, flags: list[str], stock: bool) -> list[int]:
    if name in IMAGES:
        code = assembly(name, processor, wave, flags, stock)
        return [images.executed(code, keys) for keys in KEY_COUNTS]
    with tempfile.TemporaryDirectory() as folder:
        code_object = Path(folder) / "kernel.hsaco"
        try:
            compile_kernel(name, processor, wave, flags, stock, code_object)
            return [simulate(name, code_object, wave, keys) for keys in KEY_COUNTS]
        except Error as error:
            raise Error(f"{name} on {processor} wave{wave}: {error}") from None


def count_stock(name: str, processor: str, wave: int) -> tuple[list[int], list[str]]:
    correct: list[tuple[list[int], list[str]]] = []
    with suppress(Error):
        correct.append((count(name, processor, wave, [], stock=True), []))
    if correct and name not in IMAGES:
        return correct[0]
    for flags in STOCK_GLOBAL_ISEL:
        with suppress(Error):
            correct.append((count(name, processor, wave, flags, stock=True), flags))
    if not correct:
        raise Error(f"no mode of stock gets {name} right on {processor} wave{wave}")
    return min(correct, key=lambda mode: sum(mode[0]))


def occupancy(name: str, processor: str, wave: int, flags: list[str], stock: bool) -> int:
    code = assembly(name, processor, wave, flags, stock)
    # With an indirect call the figure is an expression, which only the assembler can work out.
    figure = re.findall(rf"^{name.replace('-', '_')}:.*?^; Occupancy: (.*?)$", code, re.M | re.S)[0]
    return int(assemble(f"{code}\n.text\n.long {figure}\n", processor, wave).split()[-1])


def compare(name: str, processor: str, wave: int) -> Counts:
    stock, stock_flags = count_stock(name, processor, wave)
    return Counts(
        count(name, processor, wave, toolchain.STRICT_LLC, stock=False),
        stock,
        stock_flags,
        occupancy(name, processor, wave, toolchain.STRICT_LLC, stock=False),
        occupancy(name, processor, wave, stock_flags, stock=True),
    )


def matches(pattern: str, name: str) -> bool:
    return any(re.search(pattern, text) for text in (name, source_of(name).name))


def measure(processor: str, wave: int | None = None, pattern: str = "") -> dict[str, Counts]:
    wave = wave or toolchain.wave_sizes(processor)[0]
    return {
        name: compare(name, processor, wave)
        for name in (NAMES if images.exist_on(processor) else RUNNABLE)
        if matches(pattern, name)
    }


def print_comparison(results: dict[str, Counts]) -> None:
    titles = (f"{keys} {'key' if keys == 1 else 'keys'}" for keys in KEY_COUNTS)
    print(f"{'Executed, stock / Cascade':26}" + "".join(f"{title:>24}" for title in titles))
    for name, counts in results.items():
        cells = zip(counts.stock, counts.cascade, counts.ratios())
        row = "".join(f"{stock:8} /{ours:6} ={ratio:6.2f}" for stock, ours, ratio in cells)
        verb = "is best with" if name in IMAGES else "needs"
        note = f"  stock {verb} {' '.join(counts.stock_flags)}" if counts.stock_flags else ""
        print(f"{name:26}{row}{note}")
    for description, names in GROUPS.items():
        if ratios := [results[name].ratios() for name in names if name in results]:
            means = [geometric_mean(column) for column in zip(*ratios)]
            print(f"{'Geometric mean':26}" + "".join(f"{mean:24.2f}" for mean in means))
            print(f"Over the {len(ratios)} {description}, and all key counts: "
                  f"{geometric_mean(means):.2f}")
    lost = [
        f"{name} {counts.stock_occupancy} -> {counts.cascade_occupancy}"
        for name, counts in results.items()
        if counts.cascade_occupancy < counts.stock_occupancy
    ]
    print(f"Lost occupancy: {', '.join(lost) or 'none'}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--processors", default=",".join(toolchain.PROCESSORS), help="default: %(default)s")
    add("--wave", type=int, choices=[32, 64], help="default: the processor's own size")
    add("--filter", default="", metavar="REGEX", help="only the kernels whose name or file matches")
    add("--check-only", action="store_true", help="check Cascade's values, and leave stock out")
    arguments = parser.parse_args()
    try:
        known = list(RUNNABLE) if arguments.check_only else NAMES
        names = [name for name in known if matches(arguments.filter, name)]
    except re.error as error:
        parser.error(f"--filter is not a regular expression: {error}")
    if not names:
        raise Error(f"no kernel matches {arguments.filter}")

    for processor in arguments.processors.split(","):
        sizes = toolchain.wave_sizes(processor)
        wave = arguments.wave or sizes[0]
        if wave not in sizes:
            raise Error(f"{processor} has no wave{wave}")
        print(f"== {processor} wave{wave}")
        if arguments.check_only:
            for name in names:
                count(name, processor, wave, toolchain.STRICT_LLC, stock=False)
            print(f"{len(names)} kernels are right")
        else:
            print_comparison(measure(processor, wave, arguments.filter))


if __name__ == "__main__":
    run_main(main)
