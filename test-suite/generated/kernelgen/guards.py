"""Adds checks that stop a host run at an undefined or unspecified result."""

import re
from collections.abc import Iterator

from .host_ir import size_of
from .syntax import Instruction, Operand, parse

FLOATS = ("half", "float", "double")
_LDS = re.compile(r"^(@\S+) = .*addrspace\(3\) global \[(\d+) x i8\] poison", re.MULTILINE)
_UNDEFINED = re.compile(r"^  .*\b(?:undef|poison|unreachable)\b", re.MULTILINE)

Hazard = tuple[Operand, list[str]]  # A shape, and instructions whose last is true on a fault.


def _splat(like: Operand, number: object) -> str:
    return f"splat ({like.element} {number})" if like.lanes else str(number)


def _compared(predicate: str, operand: Operand, number: object) -> Hazard:
    return operand, [f"icmp {predicate} {operand}, {_splat(operand, number)}"]


def _nan(*operands: Operand) -> Iterator[Hazard]:
    return ((operand, [f"fcmp uno {operand}, zeroinitializer"])
            for operand in operands if operand.element in FLOATS)


def _float_to_int(opcode: str, value: Operand, to: str) -> Hazard:
    """A conversion is in range if the saturating one converts back to the truncated value."""
    back = "sitofp" if opcode == "fptosi" else "uitofp"
    return value, [f"call {to} @llvm.{opcode}.sat({value})", f"{back} {to} $0 to {value.type}",
                   f"call {value.type} @llvm.trunc({value})", f"fcmp une {value.type} $1, $2"]


def _hazards(instruction: Instruction) -> Iterator[Hazard]:
    opcode, fields, operand = instruction.opcode, instruction.fields, instruction.operand
    name = opcode.split(".")[1] if opcode.startswith("llvm.") else opcode
    if name in ("shl", "lshr", "ashr", "sshl", "ushl"):
        amount = operand(1) if instruction.returns else Operand(operand(0).type, fields[1])
        yield _compared("uge", amount, amount.element[1:])
    elif name in ("udiv", "urem", "sdiv", "srem"):
        divisor = Operand(operand(0).type, fields[1])
        yield _compared("eq", divisor, 0)
        if name[0] == "s":
            yield _compared("eq", divisor, -1)
    elif name in ("ctlz", "cttz") and operand(1).value not in ("0", "false"):
        yield _compared("eq", operand(0), 0)
    elif name in ("extractelement", "insertelement"):
        yield _compared("uge", operand(-1), operand(0).lanes)
    elif opcode in ("fptosi", "fptoui", "bitcast"):
        value, to = operand(0).value.rsplit(" to ", 1)
        source = Operand(operand(0).type, value)
        yield from _nan(source) if opcode == "bitcast" else [_float_to_int(opcode, source, to)]
    elif name == "copysign":
        yield from _nan(operand(1))
    elif name in ("minnum", "maxnum"):
        yield from _nan(operand(0), operand(1))
    elif ".buffer.store" in opcode or opcode == "store" and fields[0][0] not in "[{":
        yield from _nan(operand(0))
    if opcode in ("load", "store") and "syncscope" not in fields[1]:
        mask = int(fields[2].split()[1]) - 1
        yield Operand("i64", ""), [f"ptrtoint {fields[1]} to i64", f"and i64 $0, {mask}",
                                   "icmp ne i64 $1, 0"]


def _check(hazard: Hazard, stem: str, line: int) -> str:
    shape, steps = hazard
    if shape.lanes:
        steps = [*steps, f"call i1 @llvm.vector.reduce.or(<{shape.lanes} x i1> ${len(steps) - 1})"]
    text = " ".join(f"${index} = {step}" for index, step in enumerate(steps))
    return f"{text} call void @host_check(i1 ${len(steps) - 1}, i32 {line})".replace("$", stem)


def mentions_undefined(module: str) -> bool:
    return bool(_UNDEFINED.search(module))


def instrument(module: str) -> str:
    """Also fills stack and LDS, which the simulator does not leave with the same bytes."""
    lines = []
    for number, line in enumerate(module.split("\n"), 1):
        instruction = parse(line)
        if instruction:
            lines += ["  " + _check(hazard, f"%check{number}.{index}.", number)
                      for index, hazard in enumerate(_hazards(instruction))]
        lines.append(line)
        if instruction and instruction.opcode == "alloca":
            lines.append(f"  call void @host_scribble(ptr {instruction.result}, "
                         f"{size_of(instruction.fields[0])})")
    return _LDS.sub(lambda match: f'{match[1]} = global [{match[2]} x i8] c"'
                    + "?" * int(match[2]) + '"', "\n".join(lines))
