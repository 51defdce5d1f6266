"""Sorts what went wrong into kinds and causes, so that one bug makes one group."""

import re
import struct

from . import launch

FALLBACK, VERIFIER, CRASH = "fallback", "verifier", "crash"
LINKER, SIMULATOR, WRONG_VALUE = "linker error", "simulator error", "wrong value"
COMPILE_KINDS = (FALLBACK, VERIFIER, CRASH)

_FALLBACK = re.compile(r"LLVM ERROR: ((?:unable to|cannot select|instruction is not legal"
                       r"|VReg has no regclass|AMDGPU RegBank).*?)(?: \(in function: .*)?$", re.M)
_VERIFIER = re.compile(r"\*\*\* Bad machine code: (.*) \*\*\*")
_AFTER = re.compile(r"^# After (.*)", re.M)
_MACHINE_INSTRUCTION = re.compile(r"^- instruction: (.*)", re.M)
_PASS = re.compile(r"Running pass '(.*)' on function")
_ERROR = re.compile(r"(?:ERROR|error): (.*)")
_OPCODE = re.compile(r"\b[A-Z][A-Z0-9]*_\w+(?: intrinsic\(\S+?\))?")
_FUNCTION = re.compile(r"(?:in function:? |- function: +|on function '@)seed(\d+)")
_PARTICULARS = re.compile(r"seed[\w.]+|\b0x\w+|\b[sv]?\d+\b")


class Failure(Exception):
    """`cause` is the same for failures that look like one bug; `detail` is about this one."""

    def __init__(self, kind: str, cause: str, detail: str, seed: int | None = None) -> None:
        super().__init__(kind, cause, detail, seed)
        self.kind, self.cause, self.detail = kind, cause, detail
        self.seed = seed  # Of the kernel that the message names, if any.


def _general(message: str) -> str:
    return _PARTICULARS.sub("N", message)[:160]


def _first(pattern: re.Pattern[str], text: str) -> str:
    match = pattern.search(text)
    return match[match.lastindex or 0] if match else ""


def of_compiler(message: str) -> Failure:
    named = _first(_FUNCTION, message)
    seed = int(named) if named else None
    if problem := _first(_VERIFIER, message):
        instruction = _first(_MACHINE_INSTRUCTION, message)
        cause = f"{_general(problem)}, after {_first(_AFTER, message) or 'a pass'}"
        return Failure(VERIFIER, f"{cause}: {_first(_OPCODE, instruction)}".rstrip(": "),
                       f"{cause}: {instruction.strip()}", seed)
    if problem := _first(_FALLBACK, message):
        opcode = _first(_OPCODE, problem)
        cause = f"{problem.split(':')[0]}: {opcode}" if opcode else _general(problem)
        return Failure(FALLBACK, cause, problem, seed)
    passes = _PASS.findall(message)
    parts = [_first(_ERROR, message), f"in {passes[-1]}" if passes else ""]
    problem = " ".join(filter(None, parts)) or message.strip().split("\n")[0]
    return Failure(CRASH, _general(problem), problem, seed)


def of_tool(kind: str, message: str) -> Failure:
    lines = message.strip().split("\n")
    named = re.search(r"\bseed(\d+)", message)
    return Failure(kind, _general(_first(_ERROR, message) or lines[0]),
                   " | ".join(line.strip() for line in lines[:6]), int(named[1]) if named else None)


def first_difference(expected: bytes, actual: bytes) -> int:
    return next(offset for offset, pair in enumerate(zip(expected, actual)) if pair[0] != pair[1])


def result_at(module: str, offset: int) -> str:
    """The name of the address through which a byte of a slice is stored, or "" for own memory."""
    starts = [start for start in map(int, re.findall(r"%result(\d+) =", module))
              if start <= offset % launch.ROW_BYTES]
    return f"%result{max(starts)}" if starts else ""


def of_output(module: str, expected: bytes, actual: bytes) -> Failure:
    offset = first_difference(expected, actual)
    word = offset & ~3
    right, wrong = (struct.unpack_from("<I", output, word)[0] for output in (expected, actual))
    item, group = divmod(offset // launch.ROW_BYTES, launch.WORKGROUPS)
    result = result_at(module, offset)
    stored = re.search(rf"store (.*), ptr addrspace\(1\) {result},", module) if result else None
    what = f"{stored[1]} at {result}" if stored else "the item's own memory"
    return Failure(WRONG_VALUE, "differs from the host",
                   f"{what}: work-item {item} of group {group} has {wrong:#010x} at byte "
                   f"{word % launch.ROW_BYTES} of its row, the host {right:#010x}")
