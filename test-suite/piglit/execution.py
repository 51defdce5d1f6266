"""Compiles a program test, and runs its cases in the simulator."""

import hashlib
import json
import math
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import quirks
from cascade import toolchain
from cascade.paths import BIN, BUILD
from cascade.system import staged
from programs import Argument, Case, Program

MAX_BLOCK = 256
# What an output buffer holds at first, so that a missing store is seen.
UNWRITTEN = b"\xa5"
COMPILE_SECONDS = 600
# The longest case takes about a tenth of this at -O0.
MAX_INSTRUCTIONS = 1_000_000_000


@dataclass(frozen=True)
class Configuration:
    compiler: str  # "stock" or "cascade"
    processor: str
    level: str
    flags: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.compiler} {self.processor} -O{self.level}"


@dataclass(frozen=True)
class Outcome:
    failure: str | None = None
    instructions: int = 0


class Failure(Exception):
    """A case does not give its expected values."""


def compile_program(name: str, program: Program, target: Configuration) -> Path:
    """The code object is kept until the compiler or its command changes."""
    *clang, source = toolchain.clang(target.processor, program.source, target.compiler == "stock")
    # Without internalization each kernel is compiled twice, once as a function.
    internalize = toolchain.through_clang(["-amdgpu-internalize-symbols"])
    command = [*clang, f"-O{target.level}", "-w", *internalize, *quirks.COMPILER_FLAGS]
    command += [*program.flags, *target.flags, "-x", "cl", source]
    key = hashlib.sha256(repr((command, Path(clang[0]).stat().st_mtime_ns)).encode()).hexdigest()
    folder = BUILD / "piglit" / str(target).replace(" ", "") / name
    output = folder / f"{key[:16]}.hsaco"
    if output.exists():
        return output
    for old in folder.glob("*.hsaco"):
        old.unlink()
    with staged(output) as partial:
        try:
            result = subprocess.run(
                [*command, "-o", partial],
                capture_output=True, errors="replace", timeout=COMPILE_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise Failure(f"does not compile within {COMPILE_SECONDS} s") from None
        if result.returncode:
            lines = result.stderr.splitlines() or [f"status {result.returncode}"]
            cause = next((line for line in lines if "error" in line.lower()), lines[0])
            raise Failure(f"does not compile: {cause}")
    return output


def component_bytes(argument: Argument) -> Iterator[slice]:
    """Where each component lies in memory; a vector of three is padded to four."""
    kind, size = argument.type, argument.type.bits // 8
    for element in range(argument.length or 1):
        for component in range(kind.components):
            start = (element * kind.stored_components + component) * size
            yield slice(start, start + size)


def simulator_argument(argument: Argument, is_input: bool, slack: int, folder: Path) -> str:
    kind = argument.type
    size = (argument.length or 1) * kind.stored_components * kind.bits // 8
    if argument.values is None:
        return f"local[{size}]"
    stored = bytearray(UNWRITTEN * (size + (slack if argument.length else 0)))
    if is_input:
        for place, value in zip(component_bytes(argument), argument.values):
            stored[place] = value.to_bytes(kind.bits // 8, "little")
    file = folder / str(argument.index)
    file.write_bytes(stored)
    return f"u{kind.bits}{'[]' if argument.length else ''}=@{file}"


def choose_block(grid: list[int], limit: int) -> list[int]:
    """As a runtime does when the test leaves it open: the largest that divides the grid."""
    block: list[int] = []
    for size in grid:
        room = limit // math.prod(block)
        block.append(max(n for n in range(1, room + 1) if size % n == 0))
    return block


def check_output(name: str, expected: Argument, stored: bytes) -> None:
    kind = expected.type
    for index, (place, wanted) in enumerate(zip(component_bytes(expected), expected.values or [])):
        found = int.from_bytes(stored[place], "little")
        if found == wanted or kind.matches(found, wanted, expected.tolerance, expected.in_ulps):
            continue
        if not (math.isnan(kind.decode(wanted)) and quirks.nan_matches_anything(name)):
            raise Failure(
                f"arg{expected.index}[{index}] is {kind.decode(found)} ({found:#x}), "
                f"not {kind.decode(wanted)} ({wanted:#x})"
            )


def run_case(name: str, code_object: Path, case: Case, folder: Path) -> int:
    """Return the number of instructions executed."""
    slack = quirks.slack_bytes(name)
    arguments = {
        argument.index: simulator_argument(argument, is_input, slack, folder)
        for is_input, group in ((False, case.outputs), (True, case.inputs))
        for argument in group
    }
    command = [str(BIN / "amdgpu-sim"), str(code_object), "--hex", "--kernel", case.kernel]
    statistics = folder / "statistics.json"
    command += [f"--max-instructions={MAX_INSTRUCTIONS}", f"--stats={statistics}"]
    limit = 1 if quirks.needs_single_item_groups(name, case.name) else MAX_BLOCK
    block = case.block or choose_block(case.grid, limit)
    for option, sizes in ("grid", case.grid), ("block", block), ("global-offset", case.offset):
        command.append(f"--{option}={','.join(map(str, sizes))}")
    command += [text for _, text in sorted(arguments.items())]
    result = subprocess.run(command, capture_output=True, errors="replace")
    if result.returncode:
        raise Failure(result.stderr.strip() or f"the simulator's status is {result.returncode}")
    buffers = {
        label: b"".join(bytes.fromhex(word[2:])[::-1] for word in words)
        for label, *words in map(str.split, result.stdout.splitlines())
    }
    for expected in case.outputs:
        check_output(name, expected, buffers[f"arg{expected.index}:"])
    return int(json.loads(statistics.read_text())["kernels"][0]["instructions"])


def run_program(name: str, program: Program, target: Configuration) -> list[Outcome]:
    if all(case.needs_images for case in program.cases):
        return [Outcome("needs images")] * len(program.cases)
    try:
        code_object = compile_program(name, program, target)
    except Failure as failure:
        return [Outcome(str(failure))] * len(program.cases)
    outcomes = []
    with tempfile.TemporaryDirectory() as folder:
        for case in program.cases:
            try:
                outcomes.append(Outcome(None, run_case(name, code_object, case, Path(folder))))
            except Failure as failure:
                outcomes.append(Outcome(str(failure)))
    return outcomes
