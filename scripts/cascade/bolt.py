"""Lays out linked programs with BOLT, from a count of the branches that training takes."""

import tempfile
from pathlib import Path

from . import profiling
from .paths import STOCK_BIN
from .system import run, staged

LAYOUT = [
    "--lite", "--reorder-blocks=ext-tsp", "--reorder-functions=cdsort", "--split-functions",
    "--split-all-cold", "--split-eh", "--use-gnu-stack",
    "--bolt-info=0",  # That note would hold the paths of the build.
]


def _bolt(program: Path, output: Path, jobs: int, *options: str) -> None:
    run(STOCK_BIN / "llvm-bolt", program, "-o", output, f"--thread-count={jobs}", *options)


def count_branches(clang: Path, profile: Path, jobs: int) -> None:
    with tempfile.TemporaryDirectory(dir=profile.parent) as name, staged(profile) as partial:
        folder = Path(name)
        # Instrumenting every function would take over 12 GB, so find those that run.
        functions = folder / "functions.txt"
        # BOLT adds a number to the name of a local function.
        names = (f"{name}\n{name}/1\n" for name in profiling.sample(clang, jobs))
        functions.write_text("".join(names))
        _bolt(
            clang, folder / "clang", jobs, "--instrument", f"--funcs-file-no-regex={functions}",
            f"--instrumentation-file={folder}/run", "--instrumentation-file-append-pid",
        )
        profiling.train(folder / "clang", jobs)
        run(STOCK_BIN / "merge-fdata", *folder.glob("run.*"), "-o", partial)


def lay_out(program: Path, profile: Path, output: Path, jobs: int) -> None:
    with staged(output) as partial:
        _bolt(program, partial, jobs, f"--data={profile}", *LAYOUT)
