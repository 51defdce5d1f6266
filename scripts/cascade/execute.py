"""lit's %run: compile a kernel in every configuration, simulate it, and print the agreed output."""

import argparse
import itertools
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from . import toolchain
from .paths import BIN
from .system import Error, run, run_main

USAGE = "%%run FILE [OPTION]... [COMPILER-FLAG]... -- SIMULATOR-ARGUMENT..."


class Configuration(NamedTuple):
    processor: str
    wave: int
    level: str

    def __str__(self) -> str:
        return f"{self.processor} wave{self.wave} -O{self.level}"


def compile_kernel(
    source: Path, target: Configuration, flags: list[str], stock: bool, output: Path
) -> None:
    common = [f"-O{target.level}", *flags]
    wide = target.wave != toolchain.wave_sizes(target.processor)[0]
    if source.suffix in (".ll", ".bc", ".mir"):
        wave = ["-mattr=+wavefrontsize64"] if wide else []
        object_file = output.with_suffix(".o")
        llc = toolchain.llc(target.processor, stock)
        run(*llc, *toolchain.STRICT_LLC, *wave, *common, source, "-o", object_file)
        toolchain.link(object_file, output)
    else:
        wave = ["-mwavefrontsize64"] if wide else []
        strict = toolchain.through_clang(toolchain.STRICT_LLC)
        clang = toolchain.clang(target.processor, source, stock)
        run(*clang, *strict, *wave, *common, "-o", output)


def main() -> None:
    parser = argparse.ArgumentParser(usage=USAGE, description=__doc__, allow_abbrev=False)
    parser.add_argument("--processors", default=",".join(toolchain.PROCESSORS))
    parser.add_argument("--levels", default="0,2")
    parser.add_argument("--waves", default="32,64")
    parser.add_argument("--stock", action="store_true", help="compile with Debian's tools")
    if "--" not in sys.argv[2:]:
        parser.error("expected a file, then -- and the simulator's arguments")
    source, split = Path(sys.argv[1]), sys.argv.index("--")
    options, flags = parser.parse_known_args(sys.argv[2:split])

    targets = [
        Configuration(processor, wave, level)
        for processor in options.processors.split(",")
        for wave, level in itertools.product(
            toolchain.wave_sizes(processor), options.levels.split(",")
        )
        if str(wave) in options.waves.split(",")
    ]
    if not targets:
        raise Error(f"none of {options.processors} has a wave size of {options.waves}")

    outputs = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        kernel = Path(folder) / "kernel.hsaco"
        for target in targets:
            try:
                compile_kernel(source, target, flags, options.stock, kernel)
                outputs[run(BIN / "amdgpu-sim", kernel, *sys.argv[split + 1:])].append(str(target))
            except Error as error:
                raise Error(f"{target}: {error}") from None
    if len(outputs) > 1:
        details = (f"\n{', '.join(names)}:\n{output}" for output, names in outputs.items())
        raise Error("the outputs disagree" + "".join(details))
    print(*outputs, end="")


if __name__ == "__main__":
    run_main(main)
