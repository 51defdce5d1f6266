"""Types, values and functions of LLVM IR, written as text. Nothing here is random."""

import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from typing import NamedTuple

FLAT, GLOBAL, LDS, CONSTANT, PRIVATE, FAT, RESOURCE, STRIDED = 0, 1, 3, 4, 5, 7, 8, 9
FLOAT_NAMES = {16: "half", 32: "float", 64: "double"}


class Kind(Enum):
    INT = "int"
    FLOAT = "float"
    POINTER = "pointer"
    BUFFER = "buffer"
    OTHER = "other"


class Type(NamedTuple):
    kind: Kind
    bits: int = 0
    lanes: int = 0  # Zero for a scalar.
    space: int = FLAT
    writable: bool = False  # Part of the type, so that phis and selects preserve it.
    spelling: str = ""

    def __str__(self) -> str:
        if self.kind is Kind.INT:
            name = f"i{self.bits}"
        elif self.kind is Kind.FLOAT:
            name = FLOAT_NAMES[self.bits]
        elif self.kind is Kind.OTHER:
            name = self.spelling
        else:
            name = f"ptr addrspace({self.space})" if self.space else "ptr"
        return f"<{self.lanes} x {name}>" if self.lanes else name

    @property
    def is_int(self) -> bool:
        return self.kind is Kind.INT

    @property
    def is_float(self) -> bool:
        return self.kind is Kind.FLOAT

    @property
    def is_number(self) -> bool:
        return self.is_int or self.is_float

    @property
    def is_storable(self) -> bool:
        """Whether a store of this type specifies every bit that it writes."""
        whole = self.bits in (8, 16, 32, 64) if self.lanes else self.bits % 8 == 0
        return self.is_number and whole

    @property
    def element(self) -> "Type":
        return self.vector(0)

    @property
    def total_bits(self) -> int:
        return self.bits * max(self.lanes, 1)

    @property
    def size(self) -> int:
        return self.total_bits // 8

    def vector(self, lanes: int) -> "Type":
        return self._replace(lanes=lanes)

    def as_int(self, bits: int = 0) -> "Type":
        """The integer type of the same shape."""
        return Type(Kind.INT, bits or self.bits, self.lanes)


def integer(bits: int, lanes: int = 0) -> Type:
    return Type(Kind.INT, bits, lanes)


def floating(bits: int, lanes: int = 0) -> Type:
    return Type(Kind.FLOAT, bits, lanes)


def pointer(space: int, writable: bool = False) -> Type:
    return Type(Kind.POINTER, space=space, writable=writable)


def spelled(spelling: str) -> Type:
    return Type(Kind.OTHER, spelling=spelling)


def structure(fields: Sequence[Type]) -> Type:
    return spelled("{ " + ", ".join(map(str, fields)) + " }")


I1, I8, I16, I32, I64 = (integer(bits) for bits in (1, 8, 16, 32, 64))
F16, F32, F64 = (floating(bits) for bits in (16, 32, 64))
VOID = spelled("void")


class Spread(IntEnum):
    """How a value varies between the work-items of a workgroup."""

    FIXED = 0  # Certainly the same in all, at all times.
    UNIFORM = 1  # Made of uniform values, though control flow may tell lanes apart.
    DIVERGENT = 2


@dataclass(eq=False)
class Value:
    type: Type
    name: str
    spread: Spread = Spread.FIXED

    def __str__(self) -> str:
        return f"{self.type} {self.name}"

    @property
    def uniform(self) -> bool:
        return self.spread is not Spread.DIVERGENT


def constant(type_: Type, *numbers: float) -> Value:
    """One number for each lane, or one for all."""
    def spell(number: float) -> str:
        if type_.is_float:
            return "0x" + struct.pack(">d", number).hex().upper()
        half = 1 << type_.bits - 1
        return str((int(number) + half) % (2 * half) - half)

    if not type_.lanes:
        return Value(type_, spell(numbers[0]))
    items = ", ".join(f"{type_.element} {spell(number)}" for number in numbers)
    return Value(type_, f"splat ({items})" if len(numbers) == 1 else f"<{items}>")


def zero(type_: Type) -> Value:
    return Value(type_, "zeroinitializer")


Operand = Value | float


def as_value(operand: Operand, type_: Type) -> Value:
    return operand if isinstance(operand, Value) else constant(type_, operand)


@dataclass(eq=False)
class Phi:
    value: Value
    incoming: list[tuple[Value, "Block"]] = field(default_factory=list)

    def __str__(self) -> str:
        edges = ", ".join(f"[ {value.name}, %{block.label} ]" for value, block in self.incoming)
        return f"{self.value.name} = phi {self.value.type} {edges}"


@dataclass(eq=False)
class Block:
    label: str
    phis: list[Phi] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    terminator: str = ""

    def __str__(self) -> str:
        body = [*map(str, self.phis), *self.lines, self.terminator]
        return "\n  ".join([f"{self.label}:", *body])


class Function:
    """Appends instructions to the current block, and works out the spread of their results."""

    def __init__(self) -> None:
        self.block = Block("entry")
        self.blocks = [self.block]
        self._names = 0

    def text(self, header: str) -> str:
        return f"define {header} {{\n" + "\n".join(map(str, self.blocks)) + "\n}\n"

    def new_name(self, stem: str) -> str:
        self._names += 1
        return f"{stem}{self._names}"

    @contextmanager
    def inside(self, block: Block) -> Iterator[None]:
        current, self.block = self.block, block
        yield
        self.block = current

    def emit(self, type_: Type, text: str, *operands: Value, name: str = "",
             spread: Spread = Spread.FIXED) -> Value:
        spread = max([spread, *(operand.spread for operand in operands)])
        result = Value(type_, "%" + (name or self.new_name("v")), spread)
        self.block.lines.append(text if type_ == VOID else f"{result.name} = {text}")
        return result

    def binary(self, opcode: str, left: Value, right: Operand) -> Value:
        right = as_value(right, left.type)
        return self.emit(left.type, f"{opcode} {left}, {right.name}", left, right)

    def compare(self, predicate: str, left: Value, right: Operand) -> Value:
        right = as_value(right, left.type)
        opcode = "fcmp" if left.type.is_float else "icmp"
        return self.emit(left.type.as_int(1), f"{opcode} {predicate} {left}, {right.name}",
                         left, right)

    def select(self, condition: Value, true: Value, false: Operand) -> Value:
        false = as_value(false, true.type)
        return self.emit(true.type, f"select {condition}, {true}, {false}", condition, true, false)

    def cast(self, opcode: str, value: Value, to: Type) -> Value:
        return value if value.type == to else self.emit(to, f"{opcode} {value} to {to}", value)

    def resize(self, value: Value, to: Type, signed: bool = False) -> Value:
        narrows = to.bits < value.type.bits
        if to.is_float:
            return self.cast("fptrunc" if narrows else "fpext", value, to)
        return self.cast("trunc" if narrows else "sext" if signed else "zext", value, to)

    def intrinsic(self, name: str, *arguments: Value, returns: Type | None = None,
                  spread: Spread = Spread.FIXED) -> Value:
        """The IR parser declares the intrinsic and completes its name."""
        returns = returns or arguments[0].type
        text = f"call {returns} @llvm.{name}({', '.join(map(str, arguments))})"
        return self.emit(returns, text, *arguments, spread=spread)

    def member(self, aggregate: Value, index: int, type_: Type) -> Value:
        return self.emit(type_, f"extractvalue {aggregate}, {index}", aggregate)

    def aggregate(self, members: Sequence[Value]) -> Value:
        result = zero(structure([member.type for member in members]))
        for index, member in enumerate(members):
            result = self.emit(result.type, f"insertvalue {result}, {member}, {index}",
                               result, member)
        return result

    def offset(self, base: Value, distance: Operand, name: str = "") -> Value:
        distance = as_value(distance, I32)
        return self.emit(base.type, f"getelementptr inbounds i8, {base}, {distance}",
                         base, distance, name=name)

    def load(self, type_: Type, address: Value, align: int, qualifier: str = "") -> Value:
        return self.emit(type_, f"load {qualifier}{type_}, {address}, align {align}", address,
                         spread=Spread.DIVERGENT if address.type.writable else Spread.FIXED)

    def store(self, value: Value, address: Value, align: int, qualifier: str = "") -> None:
        self.emit(VOID, f"store {qualifier}{value}, {address}, align {align}")

    def without_nan(self, value: Value) -> Value:
        """The sign and payload of a NaN are unspecified, so its bits must never be seen."""
        if not value.type.is_float:
            return value
        return self.select(self.compare("ord", value, 0), value, 77)
