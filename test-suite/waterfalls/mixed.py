#!/usr/bin/env python3
"""Run random kernels with divergent descriptors, and compare them with a lane-by-lane reference.

A kernel depends only on its seed, its position in the module and the wave size.
"""

import argparse
import re
import site
import tempfile
from array import array
from collections.abc import Iterator
from pathlib import Path

site.addsitedir(str(Path(__file__).resolve().parents[2] / "scripts"))
from cascade import toolchain  # noqa: E402
from cascade.paths import BIN  # noqa: E402
from cascade.system import Error, positive_int, run, run_main  # noqa: E402
from mixed_kernels import LANES, N, PARAMETERS, SUPPORT  # noqa: E402
from mixed_kernels import Kernel, initial_memory, own_words  # noqa: E402
from sources import RELOCATE  # noqa: E402

KERNELS_IN_MODULE = 50
# The header of a waterfall loop that has another loop inside it.
HOISTED = re.compile(r"Child Loop.*\n(?:\t.*\n| +;.*\n)*?\tv_cmpx_eq")
# In MIR, a divergent branch in a waterfall loop, and the edge past an arm of a choice.
OVER_BRANCH = re.compile(r"S_AND_SAVEEXEC(?:(?!SI_WATERFALL_LOOP).)*?SI_IF ", re.DOTALL)
ARM = "(0x00000000)"


class Module:
    """Kernels that are compiled together, and run in turn on separate parts of one allocation."""

    def __init__(self, seeds: dict[int, int], processor: str, wave: int) -> None:
        """`seeds` has the seed for each position."""
        self.seeds, self.processor, self.wave = seeds, processor, wave
        self.memory = initial_memory(max(seeds) + 1)
        self.kernels = {
            position: Kernel(seed, position, wave, self.memory) for position, seed in seeds.items()
        }
        self.source = "".join(kernel.text for kernel in self.kernels.values())
        self.source += RELOCATE.format(parameters=PARAMETERS) + SUPPORT

    def compile(self, *flags: str | Path) -> str:
        llc = [*toolchain.llc(self.processor), "-O2", f"-mattr=+wavefrontsize{self.wave}"]
        return run(*llc, *flags, stdin=self.source)

    def simulate(self, folder: Path) -> list[int]:
        self.compile(*toolchain.STRICT_LLC, "-o", folder / "module.o")
        toolchain.link(folder / "module.o", folder / "module.hsaco")
        (folder / "memory").write_bytes(array("I", self.memory).tobytes())
        names = ["relocate", *(kernel.name for kernel in self.kernels.values())]
        output = run(
            BIN / "amdgpu-sim", folder / "module.hsaco", *(f"--kernel={name}" for name in names),
            f"--grid={LANES}", f"--block={LANES}", "--max-instructions=1000000",
            f"u32[]=@{folder / 'memory'}", f"u32={N}",
        )
        return list(map(int, output.split()[1:]))

    def failures(self, folder: Path) -> Iterator[tuple[Kernel, str]]:
        try:
            found = self.simulate(folder)
        except Error as error:
            if len(self.seeds) == 1:
                yield next(iter(self.kernels.values())), str(error).split("\nPLEASE submit")[0]
                return
            # Halve the module until the kernels that the tools reject stand alone.
            seeds = list(self.seeds.items())
            for half in seeds[::2], seeds[1::2]:
                yield from Module(dict(half), self.processor, self.wave).failures(folder)
            return
        for position, kernel in self.kernels.items():
            kernel.run()
            words = own_words(position)
            pairs = zip(found[words], self.memory[words], strict=True)
            for i, (actual, expected) in enumerate(pairs):
                if actual != expected:
                    yield kernel, f"its word {i} is {actual}, not {expected}"
                    break

    def describe_loops(self, folder: Path) -> str:
        """The values prove little unless the transformations really happen."""
        remarks = folder / "remarks.yaml"
        assembly = self.compile(
            "-filetype=asm", f"-pass-remarks-output={remarks}",
            "-pass-remarks-filter=amdgpu-waterfall",
        )
        banks = self.compile("-filetype=asm", "-stop-after=amdgpu-assign-banks")
        sizes = [int(size) for size in re.findall(r"Operations: +'(\d+)'", remarks.read_text())]
        fused, hoisted = sum(size > 1 for size in sizes), len(HOISTED.findall(assembly))
        return (f"the first {len(self.kernels)} have {len(sizes)} loops: {fused} fused, "
                f"{hoisted} hoisted, {len(OVER_BRANCH.findall(banks))} over a branch, "
                f"{assembly.count('_wrexec_')} shortened; and {banks.count(ARM) // 2} choices")


def check(seeds: range, processor: str, wave: int, keep: Path | None) -> int:
    """Return the number of kernels that fail."""
    failed, loops = 0, ""
    with tempfile.TemporaryDirectory() as folder:
        for first in range(0, len(seeds), KERNELS_IN_MODULE):
            share = seeds[first:first + KERNELS_IN_MODULE]
            module = Module(dict(enumerate(share)), processor, wave)
            for kernel, problem in module.failures(Path(folder)):
                failed += 1
                print(f"{kernel.name} on {processor} wave{wave}: {problem}", flush=True)
                if keep:
                    keep.mkdir(parents=True, exist_ok=True)
                    name = f"{kernel.name}-{processor}-wave{wave}.ll"
                    (keep / name).write_text(kernel.text + SUPPORT)
            if not first and not failed:
                loops = f"; {module.describe_loops(Path(folder))}"
    right = len(seeds) - failed
    print(f"{processor} wave{wave}: {right} of {len(seeds)} are right{loops}", flush=True)
    return failed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--processors", default=",".join(toolchain.PROCESSORS), help="default: %(default)s")
    add("--count", type=positive_int, default=100,
        help="kernels for each processor and wave size; default: %(default)s")
    add("--seed", type=int, default=0, help="the first kernel's; default: %(default)s")
    add("--keep", type=Path, metavar="FOLDER", help="write the IR of each failing kernel here")
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + arguments.count)
    failed = 0
    for processor in arguments.processors.split(","):
        for wave in toolchain.wave_sizes(processor):
            failed += check(seeds, processor, wave, arguments.keep)
    return 1 if failed else 0


if __name__ == "__main__":
    run_main(main)
