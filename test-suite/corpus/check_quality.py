"""Fails if the static figures of a few small modules, against stock's, are past their limits."""

import argparse
import json
from pathlib import Path

import corpus
from cascade import toolchain
from cascade.measure import measure_code, measure_code_cached
from cascade.quality import OCCUPANCY, figures
from cascade.system import Error, run_main, write_if_changed

MODULES = (
    "clblast-(daxpy|dgemm|samax|him2col)$|darktable-dwt|hashcat-(markov_le|shared)"
    "|rocprim-(binary-search-f32|histogram-u8|reduce-i8)|cycles-filter"
)
SLACK = 0.02


def measure(processor: str, flags: list[str]) -> dict[str, float]:
    pairs = []
    for name, module in corpus.modules(processor, MODULES).items():
        bitcode = corpus.bitcode(name, module, processor)
        stock = measure_code_cached([*toolchain.llc(processor, stock=True), "-O3"], bitcode)
        ours = measure_code([*toolchain.llc(processor), "-O3", *flags], bitcode)
        if error := stock.error or ours.error:
            raise Error(f"{name} on {processor}: {error}")
        pairs.append((stock, ours))
    return figures(pairs)


def with_slack(label: str, value: float) -> float:
    return round(value * (1 - SLACK if label == OCCUPANCY else 1 + SLACK), 3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--processors", default=",".join(toolchain.PROCESSORS), help="default: %(default)s")
    add("--update", action="store_true", help="set the limits from the present figures")
    add("flags", nargs="*", metavar="-- LLC-FLAG", help="more flags for our llc")
    arguments = parser.parse_args()
    file = Path(__file__).with_name("quality-limits.json")
    limits = json.loads(file.read_text())

    regressions = []
    for processor in arguments.processors.split(","):
        if not arguments.update and processor not in limits:
            raise Error(f"{file.name} has no limits for {processor}")
        found = measure(processor, arguments.flags)
        if arguments.update:
            limits[processor] = {label: with_slack(label, value) for label, value in found.items()}
        for label, limit in limits[processor].items():
            line = f"{processor}: {label} is {found[label]:.3f}, and the limit is {limit}"
            print(line)
            if found[label] < limit if label == OCCUPANCY else found[label] > limit:
                regressions.append(line)
    if regressions:
        raise Error("\n".join(["the code has regressed", *regressions]))
    if arguments.update:
        write_if_changed(file, json.dumps(limits, indent=2) + "\n")


if __name__ == "__main__":
    run_main(main)
