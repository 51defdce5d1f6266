"""Makes the corpus: optimised device bitcode from stock clang, cached in build/corpus/PROCESSOR.

Each module has the device libraries linked in, so llc alone finishes it.
"""

import re
from pathlib import Path

from cascade import toolchain
from cascade.paths import BUILD, DEVICE_LIBS, STOCK_BIN
from cascade.system import Argument, Error, run, say, staged
from projects import PROJECTS, Module


def modules(processor: str, pattern: str, *projects: str) -> dict[str, Module]:
    """The modules whose PROJECT-NAME matches the regular expression; by default of any project."""
    if not DEVICE_LIBS.exists():
        raise Error("the corpus needs the device libraries: run scripts/build")
    names = projects or PROJECTS
    found = {f"{name}-{m.name}": m for name in names for m in PROJECTS[name](processor)}
    return {name: module for name, module in found.items() if re.search(pattern, name)}


def compiler(module: Module, processor: str, stock: bool) -> list[Argument]:
    command = toolchain.clang(processor, module.source, stock)
    return [*command, *module.flags, "-w", f"-ffile-prefix-map={BUILD}/="]


def unoptimised(command: list[Argument], whole: Path) -> Path:
    """Run the front end on a source that several modules share, unless that is done."""
    if not whole.exists():
        with staged(whole) as partial:
            run(*command, "-c", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-o", partial)
    return whole


def cut(module: Module, whole: Path, output: Path, *more_passes: str) -> None:
    passes = ",".join(["internalize", "globaldce", *more_passes])
    keep = f"-internalize-public-api-list={','.join(module.symbols)}"
    run(STOCK_BIN / "opt", whole, f"-passes={passes}", keep, "-o", output)


def bitcode(name: str, module: Module, processor: str) -> Path:
    path = BUILD / "corpus" / processor / f"{name}.bc"
    if not path.exists():
        say(f"Making {path.relative_to(BUILD)}")
        command = [*compiler(module, processor, stock=True), "-O3"]
        with staged(path) as partial:
            if module.symbols:
                whole = unoptimised(command, module.source.with_suffix(f".{processor}.bc"))
                cut(module, whole, partial, "default<O3>")
            else:
                run(*command, "-c", "-emit-llvm", "-o", partial)
    return path
