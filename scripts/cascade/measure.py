"""Runs a compiler on a module, and measures the run and the code."""

import hashlib
import json
import os
import subprocess
import tempfile
from dataclasses import asdict, dataclass, field
from pathlib import Path

from . import code_stats, toolchain
from .code_stats import Function
from .paths import BUILD, RELEASE
from .system import Argument, Error, resource_usage, write_if_changed

STOCK, PLAIN, RELEASED = "stock", "Cascade", "release"
Commands = dict[str, list[Argument]]


@dataclass
class Measurement:
    functions: dict[str, Function] = field(default_factory=dict)
    fallbacks: list[str] = field(default_factory=list)
    seconds: float | None = None  # User and system time; the least of the repeats.
    megabytes: float | None = None
    error: str | None = None
    digest: str | None = None  # Of the timed run's output.


def measure_code(llc: list[Argument], module: Path) -> Measurement:
    command = [*llc, module, "-filetype=asm", "-o", "-"]
    result = subprocess.run(command, capture_output=True, errors="replace")
    if result.returncode:
        return Measurement(error=result.stderr.strip() or f"status {result.returncode}")
    functions = code_stats.functions_in(result.stdout)
    return Measurement(functions, code_stats.fallbacks_in(result.stderr))


def measure_code_cached(llc: list[Argument], module: Path) -> Measurement:
    """For a compiler that rarely changes."""
    key = hashlib.sha256(repr((llc, os.stat(llc[0]).st_mtime)).encode())
    for file in module, Path(code_stats.__file__):
        key.update(file.read_bytes())
    path = BUILD / "bench" / f"{key.hexdigest()}.json"
    if not path.exists():
        measurement = measure_code(llc, module)
        if measurement.error:
            return measurement
        write_if_changed(path, json.dumps(asdict(measurement)))
    stored = json.loads(path.read_text())
    functions = {name: Function(**figures) for name, figures in stored["functions"].items()}
    return Measurement(functions, stored["fallbacks"])


def measure_run(command: list[Argument], into: Measurement) -> None:
    """Time one compilation."""
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "output")
        try:
            usage = resource_usage(*command, "-o", output)
        except Error as error:
            into.error = str(error)
            return
        into.digest = hashlib.sha256(output.read_bytes()).hexdigest()
    seconds = usage.ru_utime + usage.ru_stime
    into.seconds = min(seconds, into.seconds or seconds)
    into.megabytes = usage.ru_maxrss / 1024


def time_in_turn(commands: Commands, repeat: int) -> dict[str, Measurement]:
    """The compilers take turns, so that a change in the machine's load hits them alike."""
    found = {name: Measurement() for name in commands}
    for _ in range(repeat):
        for name, command in commands.items():
            if not found[name].error:
                measure_run(command, found[name])
    return found


def with_release(stock: list[Argument], plain: list[Argument]) -> Commands:
    """The two commands, and the second for the release build too if there is one."""
    program = RELEASE / "bin" / Path(plain[0]).name
    release: Commands = {RELEASED: [program, *plain[1:]]} if program.exists() else {}
    return {STOCK: stock, PLAIN: plain, **release}


def time_llc(module: Path, processor: str, level: str, repeat: int) -> dict[str, Measurement]:
    stock, plain = ([*toolchain.llc(processor, stock), level, module] for stock in (True, False))
    return time_in_turn(with_release(stock, plain), repeat)
