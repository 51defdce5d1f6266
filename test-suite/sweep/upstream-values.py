#!/usr/bin/env python3
"""Run the functions of upstream's tests in the simulator, and check them against their IR.

Upstream wrote a function for each pattern and combine, and for their near misses. Unknown
arguments go to llc.
"""

import argparse
import collections
import re
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))

from cascade import toolchain  # noqa: E402
from cascade.paths import BIN, UPSTREAM  # noqa: E402
from cascade.system import Error, positive_int, run, run_main  # noqa: E402
from failures import crash_cause  # noqa: E402

TESTS = UPSTREAM / "llvm/test"
TOOL = BIN / "function-values"
KERNEL = r"^define amdgpu_kernel void @\"?([\w.]+)\.(call|uniform|mixed)\b"
PASSED, UNDEFINED = "ok", "undefined"
CONFIGURATIONS = [
    ["-mcpu=gfx942"],
    ["-mcpu=gfx1100"],
    ["-mcpu=gfx1201"],
    ["-mcpu=gfx942", "-O0"],
    ["-mcpu=gfx1100", "-mattr=-real-true16,+wavefrontsize64"],
    ["-mcpu=gfx1201", "-mattr=+real-true16"],
    ["-mcpu=gfx1100", "-O0"],
]

# By kernel.
Verdicts = dict[str, str]


def check(test: Path, llc: Sequence[str], choices: Sequence[str], only: Sequence[str]) -> Verdicts:
    # Some tests are invalid on purpose.
    text = run(TOOL, test, *choices, *(f"--function={name}" for name in only), success=(0, 1))
    names = list(dict.fromkeys(name for name, _ in re.findall(KERNEL, text, re.M)))
    if not names:
        return {}
    with tempfile.TemporaryDirectory() as folder:
        source, compiled, linked = (Path(folder, f"k.{end}") for end in ("ll", "o", "hsaco"))
        source.write_text(text)
        process = subprocess.run(
            [*llc, source, "-filetype=obj", "-disable-symbolication", "-o", compiled],
            capture_output=True, text=True, errors="replace",
        )
        if process.returncode == 0:
            toolchain.link(compiled, linked)
            report = run(TOOL, source, linked, *choices)
            return dict(re.findall(r"(.*?)\t(.*)", report))
    if len(names) == 1:
        return {names[0]: crash_cause(process.returncode, process.stderr)}
    halves = names[: len(names) // 2], names[len(names) // 2:]
    return check(test, llc, choices, halves[0]) | check(test, llc, choices, halves[1])


def find_tests(names: Sequence[str]) -> list[Path]:
    tests = []
    for path in (Path(name) if Path(name).exists() else TESTS / name for name in names):
        if not path.exists():
            raise Error(f"there is no test or folder {path}")
        tests += sorted(path.rglob("*.ll")) if path.is_dir() else [path]
    return tests


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("tests", nargs="*", metavar="PATH", default=["CodeGen/AMDGPU"],
        help="files or folders, also relative to upstream's llvm/test; default: %(default)s")
    add("--function", action="append", default=[], metavar="NAME", help="only this function")
    add("--llc", default=str(BIN / "llc"), help="the llc under test")
    add("--configurations", type=positive_int, default=len(CONFIGURATIONS), metavar="N",
        help="compile each test in only N of the %(default)s ways")
    add("--seed", type=int, default=0, help="chooses the inputs, and those ways")
    add("--mutate", action="store_true", help="change each function a little, as the seed says")
    add("--shard", default="1/1", metavar="I/N", help="only every Nth test, from the Ith")
    add("-j", "--jobs", type=positive_int, default=1)
    options, llc_flags = parser.parse_known_args()

    first, step = map(int, options.shard.split("/"))
    jobs = []
    for test in find_tests(options.tests)[first - 1::step]:
        start = zlib.crc32(test.name.encode()) + options.seed
        for way in range(start, start + options.configurations):
            jobs.append((test, CONFIGURATIONS[way % len(CONFIGURATIONS)]))

    def check_job(job: tuple[Path, list[str]]) -> Verdicts:
        llc = [options.llc, *toolchain.STRICT_LLC, *job[1], *llc_flags]
        choices = [f"--seed={options.seed}", f"--mutate={options.mutate}"]
        return check(job[0], llc, choices, options.function)

    counts: collections.Counter[str] = collections.Counter()
    with ThreadPoolExecutor(options.jobs) as pool:
        for (test, flags), verdicts in zip(jobs, pool.map(check_job, jobs)):
            for kernel, verdict in verdicts.items():
                counts[verdict] += 1
                if verdict not in (PASSED, UNDEFINED):
                    print(f"FAIL {test} {kernel} {' '.join(flags)}: {verdict}", flush=True)
    passed, undefined = counts.pop(PASSED, 0), counts.pop(UNDEFINED, 0)
    print(f"{passed} kernels passed, {counts.total()} failed, {undefined} have no known result")
    return int(bool(counts) or not passed)


if __name__ == "__main__":
    run_main(main)
