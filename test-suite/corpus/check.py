"""Compiles and links corpus modules with Cascade. A fallback or a verifier error is a failure."""

import argparse
import tempfile
from pathlib import Path

import corpus
from cascade import toolchain
from cascade.system import Error, run, run_main
from projects import PROJECTS, Module

SOURCE_LEVELS = ["-O0", "-O2"]


def from_bitcode(name: str, module: Module, processor: str, folder: Path) -> None:
    bitcode = corpus.bitcode(name, module, processor)
    run(*toolchain.llc(processor), "-O3", *toolchain.STRICT_LLC, bitcode, "-o", folder / "m.o")
    toolchain.link(folder / "m.o", folder / "m.hsaco")


def from_source(name: str, module: Module, processor: str, folder: Path) -> None:
    for level in SOURCE_LEVELS:
        command = corpus.compiler(module, processor, stock=False)
        if module.symbols:
            whole = corpus.unoptimised([*command, level, "-g"], folder / f"{processor}{level}.bc")
            corpus.cut(module, whole, folder / "m.bc")
            command = toolchain.clang(processor, folder / "m.bc")
        strict = toolchain.through_clang(toolchain.STRICT_LLC)
        run(*command, level, "-g", *strict, "-o", folder / "m.hsaco")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", choices=PROJECTS)
    parser.add_argument("pattern", nargs="?", default="", help="only modules that match this")
    parser.add_argument("--from-source", action="store_true", help="use clang, with debug info")
    arguments = parser.parse_intermixed_args()
    check = from_source if arguments.from_source else from_bitcode

    cases = [
        (name, module, processor)
        for processor in toolchain.PROCESSORS
        for name, module in corpus.modules(processor, arguments.pattern, arguments.project).items()
    ]
    if not cases:
        raise Error(f"no module of {arguments.project} matches {arguments.pattern}")
    failures = []
    with tempfile.TemporaryDirectory() as folder:
        for name, module, processor in cases:
            try:
                check(name, module, processor, Path(folder))
            except Error as error:
                # The machine verifier prints the whole function before its findings.
                lines = str(error).splitlines()
                shown = lines if len(lines) < 100 else [*lines[:20], "...", *lines[-70:]]
                print(f"{processor} {name}:", *shown, sep="\n")
                failures.append(f"{processor}/{name}")
    if failures:
        raise Error(f"{len(failures)} of {len(cases)} failed: {' '.join(failures)}")
    print(f"{len(cases)} modules compiled and linked")


if __name__ == "__main__":
    run_main(main)
