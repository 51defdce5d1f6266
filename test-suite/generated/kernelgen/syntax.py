"""Just enough parsing of IR, as the generator writes it and as llvm-reduce prints it."""

import re
from typing import NamedTuple

_INSTRUCTION = re.compile(r"  (?:(%\S+) = )?(\w+) (.*)")
_CALL = re.compile(r"(.*?) @([\w.]+)\((.*)\)[^()]*$")
_OPERAND = re.compile(r"(<\d+ x [\w ()]+>|\w+(?: addrspace\(\d+\))?) (.*)")
_FLAGS = re.compile(r"^(?:(?:volatile|atomic|inbounds|nuw|nsw|exact) )+")


class Operand(NamedTuple):
    type: str
    value: str

    def __str__(self) -> str:
        return f"{self.type} {self.value}"

    @property
    def lanes(self) -> int:
        return int(self.type[1:].split()[0]) if self.type.startswith("<") else 0

    @property
    def element(self) -> str:
        return self.type.rstrip(">").split()[-1]


class Instruction(NamedTuple):
    result: str
    opcode: str  # For a direct call, the callee's name.
    returns: str  # Of a direct call.
    fields: list[str]  # What stands between the commas.

    def operand(self, index: int) -> Operand:
        match = _OPERAND.match(self.fields[index])
        assert match, self
        return Operand(match[1], match[2])


def _split(text: str) -> list[str]:
    fields: list[str] = []
    depth = 0
    for piece in text.split(", "):
        if depth:
            fields[-1] += ", " + piece
        else:
            fields.append(piece)
        depth += sum(map(piece.count, "<([{")) - sum(map(piece.count, ">)]}"))
    return fields


def parse(line: str) -> Instruction | None:
    match = _INSTRUCTION.match(line)
    if not match:
        return None
    result, opcode, rest = match.groups("")
    if opcode == "call" and (call := _CALL.match(rest)):
        return Instruction(result, call[2], call[1], _split(call[3]))
    return Instruction(result, opcode, "", _split(_FLAGS.sub("", rest)))
