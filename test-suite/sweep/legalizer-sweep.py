#!/usr/bin/env python3
"""Check one small function for each operation, type, uniformity and address space.

A case fails if SelectionDAG compiles it and GlobalISel falls back, crashes, hangs or makes
invalid code. With --run, it fails if its results in the simulator differ from the host's.
Unknown arguments go to llc.
"""

import argparse
import json
import random
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))

import execution  # noqa: E402
from cascade import toolchain  # noqa: E402
from cascade.paths import BIN  # noqa: E402
from cascade.system import run_main  # noqa: E402
from failures import GLOBAL_ISEL, SELECTION_DAG, Failures, find_gaps, print_causes  # noqa: E402
from operations import Case, all_operations, module, odd_types, usual_types  # noqa: E402

BATCH_SIZE = 128
TIMEOUT_SECONDS = 20


def batches(cases: Sequence[Case]) -> Iterator[Sequence[Case]]:
    for uniform in (False, True):
        group = [case for case in cases if case.uniform == uniform]
        for start in range(0, len(group), BATCH_SIZE):
            yield group[start:start + BATCH_SIZE]


def functions(cases: Sequence[Case]) -> str:
    return module(cases, [case.function() for case in cases])


def compile_cases(llc: list[str], cases: Sequence[Case]) -> tuple[Failures, Failures]:
    by_name = {case.name: case for case in cases}
    return find_gaps(
        [*llc, *GLOBAL_ISEL, "-filetype=null"],
        [*llc, *SELECTION_DAG, "-filetype=null"],
        lambda names: functions([by_name[name] for name in names]),
        list(by_name),
        TIMEOUT_SECONDS,
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("--llc", default=str(BIN / "llc"), help="the llc under test")
    add("--mcpu", default="gfx1201", help="target processor (default: %(default)s)")
    add("--run", action="store_true", help="run the cases whose results are exactly specified")
    add("--odd", action="store_true", help="use odd widths and lengths instead of the usual types")
    add("--seed", type=int, default=0, help="seed for --sample and for the operands")
    add("--sample", type=int, metavar="N", help="test N random cases instead of all")
    add("--filter", default="", metavar="REGEX", help="test only the cases that match")
    add("--json", type=Path, metavar="FILE", help="write every failure to FILE")
    add("--print-ir", action="store_true", help="print the cases and stop")
    options, llc_flags = parser.parse_known_args()

    operations = all_operations(odd_types() if options.odd else usual_types())
    cases = [Case(operation, uniform) for operation in operations for uniform in (False, True)]
    cases = [case for case in cases if re.search(options.filter, case.name)]
    if options.run:
        cases = list(filter(execution.can_run, cases))
    if options.sample is not None and options.sample < len(cases):
        cases = random.Random(options.seed).sample(cases, options.sample)
    if not cases:
        parser.error("no case matches")
    if options.print_ir:
        print(execution.lay_out(cases, options.seed)[1] if options.run else functions(cases))
        return 0

    llc = [options.llc, f"-mtriple={toolchain.TRIPLE}", f"-mcpu={options.mcpu}"]
    llc += ["-verify-machineinstrs", *llc_flags]
    failures: Failures = {}
    excused: Failures = {}
    for batch in batches(cases):
        if options.run:
            strict = [*llc, "-global-isel-abort=1", "-filetype=obj"]
            failures |= execution.find_wrong_values(strict, batch, options.seed)
        else:
            gaps, shared = compile_cases(llc, batch)
            failures |= gaps
            excused |= shared

    print(f"Cases: {len(cases)}, of which neither selector compiles {len(excused)}")
    print(f"Failures: {len(failures)}")
    print_causes(failures)
    if options.json:
        report = {"failures": failures, "excused": excused}
        options.json.write_text(json.dumps(report, indent=1) + "\n")
    return 1 if failures else 0


if __name__ == "__main__":
    run_main(main)
