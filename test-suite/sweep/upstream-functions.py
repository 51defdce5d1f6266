#!/usr/bin/env python3
"""Check that GlobalISel compiles the functions of upstream's AMDGPU tests.

Each test is compiled for the targets that its RUN lines name. A function counts if stock
SelectionDAG compiles it. Unknown arguments go to llc.
"""

import argparse
import json
import re
import sys
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))

from cascade.paths import BIN, STOCK_BIN, UPSTREAM  # noqa: E402
from cascade.system import run, run_main  # noqa: E402
from failures import GLOBAL_ISEL, Failures, find_gaps, print_causes  # noqa: E402

TESTS = UPSTREAM / "llvm/test/CodeGen/AMDGPU"
OLD_PROCESSOR = r"gfx[678]\d\d$|(?!gfx)"
TIMEOUT_SECONDS = 120


class Target(NamedTuple):
    triple: str
    processor: str
    features: str
    optimize: bool

    def flags(self) -> list[str]:
        return [
            f"-mtriple={self.triple}",
            f"-mcpu={self.processor}",
            f"-mattr={self.features}",
            "-O2" if self.optimize else "-O0",
        ]


@dataclass
class Tally:
    title: str
    required_share: float
    compiled: int = 0
    gaps: Failures = field(default_factory=dict)
    excused: Failures = field(default_factory=dict)

    def report(self) -> bool:
        total = self.compiled + len(self.gaps)
        share = self.compiled / total if total else 1
        print(f"{self.title}: GlobalISel compiles {self.compiled} of {total} ({share:.2%})")
        print_causes(self.gaps)
        return share >= self.required_share


def find_targets(text: str) -> list[Target]:
    def option(name: str, line: str) -> list[str]:
        return re.findall(rf"-{name}[= ][\"']?([\w+,.-]+)", line)

    module_triple = re.findall(r'^target triple = "(.*)"', text, re.M)
    targets = []
    for line in re.findall(r"RUN:.*\b(?:llc|opt)\b.*", text):
        triples = option("mtriple", line) + module_triple + option("march", line)
        if triples and triples[0].startswith("amdgcn"):
            processor = "".join(option("mcpu", line)[-1:])
            features = ",".join(option("mattr", line))
            targets.append(Target(triples[0], processor, features, not re.search(r"-O=?0", line)))
    return list(dict.fromkeys(targets))


def check(test: Path, target: Target, llc: list[str], tally: Tally) -> None:
    text = test.read_text(errors="replace")
    defined = re.findall(r'^\s*define [^@]*@"?([^"(\s]+)', text, re.M)

    def source(names: Sequence[str]) -> str:
        if len(names) == len(defined):
            return text
        others = [f"--func={name}" for name in defined if name not in names]
        extract = [str(STOCK_BIN / "llvm-extract"), "-S", "--delete", *others]
        # Some tests are invalid on purpose.
        return run(*extract, "-o", "-", stdin=text, success=(0, 1)) or text

    common = [*target.flags(), "-verify-machineinstrs", "-filetype=null"]
    gaps, excused = find_gaps(
        [*llc, *GLOBAL_ISEL, *common], [STOCK_BIN / "llc", *common], source, defined,
        TIMEOUT_SECONDS,
    )
    tally.compiled += len(defined) - len(gaps) - len(excused)
    for found, record in ((gaps, tally.gaps), (excused, tally.excused)):
        for name, cause in found.items():
            record[f"{test.name} {name} {' '.join(target.flags())}"] = cause


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("tests", nargs="*", metavar="TEST", help="names of tests (default: all)")
    add("--llc", default=str(BIN / "llc"), help="the llc under test")
    add("--mcpu", help="compile for this processor instead")
    add("--targets", type=int, metavar="N", help="only N of each test's targets")
    add("--seed", type=int, default=0, help="decides which targets those are")
    add("--shard", default="1/1", metavar="I/N", help="only every Nth test, from the Ith")
    add("--json", type=Path, metavar="FILE", help="write every failure to FILE")
    options, llc_flags = parser.parse_known_args()

    first, step = map(int, options.shard.split("/"))
    tests = [TESTS / name for name in options.tests] or sorted(TESTS.glob("*.ll"))
    new, old = Tally("gfx9 and later", 1), Tally("gfx6 to gfx8", 0.99)
    for test in tests[first - 1::step]:
        targets = find_targets(test.read_text(errors="replace"))
        if options.mcpu:
            targets = [Target(t.triple, options.mcpu, "", True) for t in targets[:1]]
        targets.sort(key=lambda t: zlib.crc32(f"{options.seed} {test.name} {t}".encode()))
        for target in targets[: options.targets]:
            tally = old if re.match(OLD_PROCESSOR, target.processor) else new
            check(test, target, [options.llc, *llc_flags], tally)

    if options.json:
        report = {"gaps": new.gaps | old.gaps, "excused": new.excused | old.excused}
        options.json.write_text(json.dumps(report, indent=1) + "\n")
    return 0 if all([new.report(), old.report()]) else 1


if __name__ == "__main__":
    run_main(main)
