"""Runs llc on a module, and measures the run and the code."""

import hashlib
import json
import os
import subprocess
from dataclasses import asdict, dataclass, field
from pathlib import Path

from . import code_stats
from .code_stats import Function
from .paths import BUILD
from .system import Argument, Error, resource_usage, write_if_changed


@dataclass
class Measurement:
    functions: dict[str, Function] = field(default_factory=dict)
    fallbacks: list[str] = field(default_factory=list)
    seconds: float | None = None  # User and system time; the least of the repeats.
    megabytes: float | None = None
    error: str | None = None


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


def measure_run(llc: list[Argument], module: Path, into: Measurement) -> None:
    """Time one compilation to an object file."""
    try:
        usage = resource_usage(*llc, module, "-o", "-")
    except Error as error:
        into.error = str(error)
        return
    seconds = usage.ru_utime + usage.ru_stime
    into.seconds = min(seconds, into.seconds or seconds)
    into.megabytes = usage.ru_maxrss / 1024
