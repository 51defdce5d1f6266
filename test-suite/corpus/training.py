#!/usr/bin/env python3
"""The compilations that the release build is trained on. It runs them with the given clang."""

import argparse
import os
import site
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path

site.addsitedir(str(Path(__file__).resolve().parents[2] / "scripts"))
import corpus  # noqa: E402
from cascade import toolchain  # noqa: E402
from cascade.paths import BUILD  # noqa: E402
from cascade.system import Argument, positive_int, run, run_main  # noqa: E402

FROM_SOURCE = """
    clblast-cgemm clblast-daxpy clblast-ddot clblast-hgemv clblast-ztranspose darktable-atrous
    darktable-colorspaces darktable-dwt hashcat-m00500-optimized hashcat-m11500_a0-optimized
    rocprim-merge-u16 rocprim-reduce-by-key-f32 rocprim-scan-i64
""".split()
TRAINED = FROM_SOURCE + """
    clblast-caxpy clblast-dgemv clblast-haxpy clblast-hgemm clblast-samax clblast-sgemm
    clblast-sgemv clblast-zher2 cycles-camera cycles-film cycles-intersect-shadow
    darktable-demosaic_ppg hashcat-m00100_a1-optimized hashcat-m03200-pure hashcat-markov_le
    rocprim-merge-sort-f64 rocprim-radix-sort-u32 rocprim-reduce-i8
""".split()
# The compiler's hot spots were found in profiles of these. All other modules are held out.
SEEN = TRAINED + """
    clblast-saxpy cycles-intersect-closest cycles-queues hashcat-m01700_a1-optimized
    hashcat-m11700_a1-optimized hashcat-m17400_a1-optimized rocprim-adjacent-difference-i16
    rocprim-binary-search-f32 rocprim-scan-by-key-f64 rocprim-segmented-reduce-f64
""".split()


def compilations() -> Iterator[list[Argument]]:
    """The processors take turns. Bitcode goes straight to the backend, as in llc."""
    modules = {processor: corpus.modules(processor, "") for processor in toolchain.PROCESSORS}
    turns = cycle(toolchain.PROCESSORS)
    for name in TRAINED:
        processor = next(processor for processor in turns if name in modules[processor])
        module = modules[processor][name]
        bitcode = corpus.bitcode(name, module, processor)
        backend = [*toolchain.clang(processor, bitcode), "-Xclang", "-disable-llvm-passes"]
        yield [*backend, "-nogpulib", "-c", "-O3"]
        yield [*backend, "-nogpulib", "-c", "-O0"]
        if name in FROM_SOURCE:
            # Only clang may run, and for HIP even -c runs the linker.
            last_step = "-S" if module.source.suffix == ".hip" else "-c"
            yield [*corpus.compiler(module, processor, stock=False), last_step, "-O3"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clang", type=Path)
    parser.add_argument("settings", nargs="*", metavar="NAME=VALUE", help="for clang's environment")
    parser.add_argument("-j", "--jobs", type=positive_int, default=1)
    arguments = parser.parse_intermixed_args()
    environment = {name: value for name, _, value in (s.partition("=") for s in arguments.settings)}
    [resources] = BUILD.glob("lib/clang/*")

    def compile_one(command: list[Argument]) -> None:
        flags = [f"-resource-dir={resources}", "-o", os.devnull]
        run(arguments.clang, *command[1:], *flags, env=environment)

    with ThreadPoolExecutor(arguments.jobs) as pool:
        list(pool.map(compile_one, list(compilations())))


if __name__ == "__main__":
    run_main(main)
