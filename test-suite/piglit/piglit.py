#!/usr/bin/env python3
"""Compile piglit's OpenCL program tests, and run them in the simulator.

Cascade must pass every case that stock-failures.toml does not list, and stock must fail exactly
those that it lists. With both compilers, it also compares the instructions that they execute.
Other options go to the compiler.
"""

import argparse
import itertools
import random
import site
import textwrap
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import geometric_mean

site.addsitedir(str(Path(__file__).resolve().parents[2] / "scripts"))
from cascade import toolchain  # noqa: E402
from cascade.system import JOBS, Error, positive_int, run_main  # noqa: E402
from execution import Configuration, run_program  # noqa: E402
from known_failures import FILE, stock_failures  # noqa: E402
from programs import Program, find_programs, read_program  # noqa: E402

CHOICES = {
    "compilers": ["cascade", "stock"], "processors": toolchain.PROCESSORS, "levels": ["0", "2"]
}
# The instructions that each passing case executes, by file and position in it.
Executed = dict[tuple[str, int], int]


def parse_arguments() -> tuple[argparse.Namespace, list[Configuration]]:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    for option, choices in CHOICES.items():
        add(f"--{option}", default=",".join(choices), help="default: %(default)s")
    add("--filter", default="", metavar="TEXT", help="only the files whose name contains this")
    add("--sample", type=positive_int, metavar="N", help="only N files for each configuration")
    add("--seed", type=int, default=0, help="chooses the sample")
    add("--strict", action="store_true", help="verify Cascade's machine code; forbid fallbacks")
    add("--worst", type=int, default=0, metavar="N", help="list the files that compare worst")
    add("--jobs", type=positive_int, default=JOBS, metavar="N")
    options, flags = parser.parse_known_args()

    chosen = [getattr(options, option).split(",") for option in CHOICES]
    for (option, choices), words in zip(CHOICES.items(), chosen):
        if not set(words) <= set(choices):
            parser.error(f"--{option} takes some of {','.join(choices)}")
    strict = toolchain.through_clang(toolchain.STRICT_LLC) if options.strict else []
    return options, [
        Configuration(compiler, processor, level, (*flags, *strict * (compiler == "cascade")))
        for compiler, processor, level in itertools.product(*chosen)
    ]


def run_configuration(
    programs: dict[str, Program], target: Configuration, jobs: int, executed: Executed
) -> int:
    """Print and count the unexpected results."""
    known = stock_failures(target.processor, target.level)
    counts: Counter[str] = Counter()
    pool = ThreadPoolExecutor(jobs)
    try:
        results = pool.map(lambda name: run_program(name, programs[name], target), programs)
        for (name, program), outcomes in zip(programs.items(), results):
            for index, (case, outcome) in enumerate(zip(program.cases, outcomes)):
                if not (failure := outcome.failure):
                    executed[name, index] = outcome.instructions
                counts["failed" if failure else "passed"] += 1
                listed = known.get((name, case.name))
                if listed and not listed.may_pass and not failure and target.compiler == "stock":
                    failure = f"passes, but {FILE.name} lists it"
                elif listed or not failure:
                    continue
                counts["unexpected"] += 1
                print(f"{target}: {name}: {case.name}\n{textwrap.indent(failure, '    ')}",
                      flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    total = counts["passed"] + counts["failed"]
    print(
        f"{target}: {counts['passed']} of {total} cases in {len(programs)} files pass "
        f"({counts['passed'] / total:.2%}), {counts['unexpected']} unexpected",
        flush=True,
    )
    return counts["unexpected"]


def compare_instructions(title: str, ours: Executed, stock: Executed, worst: int) -> None:
    if not (cases := ours.keys() & stock.keys()):
        return
    total = sum(ours[case] for case in cases) / sum(stock[case] for case in cases)
    mean = geometric_mean(ours[case] / stock[case] for case in cases)
    print(
        f"{title}: Cascade executes {total:.3f}x stock's instructions in total, and "
        f"{mean:.3f}x as a geometric mean over {len(cases)} cases"
    )
    excess: Counter[str] = Counter()
    for case in sorted(cases):
        excess[case[0]] += ours[case] - stock[case]
    for name, count in excess.most_common(worst):
        print(f"    {name}: {count:+}")


def main() -> int:
    options, targets = parse_arguments()
    files = {name: path for name, path in find_programs().items() if options.filter in name}
    if not files:
        raise Error(f"no file's name contains '{options.filter}'")
    unexpected = 0
    executed: dict[tuple[str, str], dict[str, Executed]] = {}
    for target in targets:
        # Both compilers get the same sample.
        chooser = random.Random(f"{options.seed} {target.processor} {target.level}")
        names = sorted(chooser.sample(list(files), min(options.sample or len(files), len(files))))
        programs = {name: read_program(files[name]) for name in names}
        counts = executed.setdefault((target.processor, target.level), {})[target.compiler] = {}
        unexpected += run_configuration(programs, target, options.jobs, counts)
    for (processor, level), by_compiler in executed.items():
        ours, stock = (by_compiler.get(compiler, {}) for compiler in CHOICES["compilers"])
        compare_instructions(f"{processor} -O{level}", ours, stock, options.worst)
    return unexpected != 0


if __name__ == "__main__":
    run_main(main)
