"""Everything that a kernel can be made of, by the names that `--without` takes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .ir import (CONSTANT, F16, F32, F64, FAT, FLAT, GLOBAL, I1, I8, I16, I32, I64, LDS, PRIVATE,
                 RESOURCE, STRIDED, Kind, Type, Value, integer, pointer)

if TYPE_CHECKING:
    from .builder import Builder

Emitter = Callable[["Builder"], Value | None]
Source = Callable[["Builder", Type, bool], Value]
Reader = Callable[["Builder", Value], Value]


@dataclass(frozen=True)
class Feature:
    name: str
    weight: float
    emit: Emitter
    applies: Callable[["Builder"], bool]


FEATURES: list[Feature] = []
SOURCES: dict[Kind, Source] = {}
READERS: dict[Kind, Reader] = {}


def feature(weight: float, applies: Callable[["Builder"], bool] = lambda _: True
            ) -> Callable[[Emitter], Emitter]:
    """Registers a kind of statement. A value that it returns joins the scope."""
    def register(emit: Emitter) -> Emitter:
        FEATURES.append(Feature(emit.__name__.replace("_", "-"), weight, emit, applies))
        return emit
    return register


def source(kind: Kind) -> Callable[[Source], Source]:
    """Registers the way to make a new value of a kind, uniform if asked and possible."""
    def register(make: Source) -> Source:
        SOURCES[kind] = make
        return make
    return register


def reader(kind: Kind) -> Callable[[Reader], Reader]:
    """Registers the way to get a number out of a value whose own bits differ on the host."""
    def register(read: Reader) -> Reader:
        READERS[kind] = read
        return read
    return register


def _vectors(elements: list[Type], *lengths: int) -> list[Type]:
    return [element.vector(lanes) for element in elements for lanes in lengths]


# Weights fall with the amount of code that an operation on the type expands to.
TYPE_GROUPS: dict[str, tuple[float, list[Type]]] = {
    "i1": (8, [I1]),
    "i8": (6, [I8]),
    "i16": (12, [I16]),
    "i32": (24, [I32]),
    "i64": (14, [I64]),
    "i128": (1.5, [integer(128)]),
    "odd-widths": (4, [integer(bits) for bits in (3, 7, 12, 17, 24, 31, 33, 48, 63, 65, 96)]),
    "half": (6, [F16]),
    "float": (9, [F32]),
    "double": (5, [F64]),
    "packed-vectors": (8, _vectors([I16, I16, F16], 2, 2, 2, 3, 4)),
    "byte-vectors": (1.5, _vectors([I8], 2, 3, 4, 4)),
    "bool-vectors": (0.7, _vectors([I1], 2, 3, 4)),
    "word-vectors": (4, _vectors([I32, I32, F32], 2, 2, 3, 4)),
    "wide-vectors": (1.5, _vectors([I64, I64, F64], 2, 2, 3)),
    "long-vectors": (1.5, _vectors([I32, F32], 5, 8, 16) + _vectors([I8, I16], 8, 16)
                     + _vectors([I64, F64], 4, 8) + [F16.vector(8), I32.vector(32)]),
    "global-pointers": (4, [pointer(GLOBAL), pointer(GLOBAL, True)]),
    "constant-pointers": (2, [pointer(CONSTANT)]),
    "flat-pointers": (1.5, [pointer(FLAT), pointer(FLAT, True)]),
    "lds-pointers": (1.5, [pointer(LDS, True)]),
    "private-pointers": (1, [pointer(PRIVATE, True)]),
    "descriptors": (1.5, [Type(Kind.BUFFER, space=RESOURCE, writable=writable)
                          for writable in (False, False, True)]),
}

# Only with --buffer-pointers.
BUFFER_POINTERS = {pointer(space, writable): weight for space, weight in ((FAT, 15), (STRIDED, 10))
                   for writable in (False, True)}

# Variations inside other features.
SWITCHES = ("inreg", "values-leaving-loops", "volatile", "unaligned", "out-of-bounds")


def names() -> list[str]:
    return [*(item.name for item in FEATURES), *TYPE_GROUPS, *SWITCHES]


def type_weights(without: frozenset[str]) -> dict[Type, float]:
    """Switching off a scalar type also switches off its vectors."""
    banned = {type_ for name in without & TYPE_GROUPS.keys() for type_ in TYPE_GROUPS[name][1]}
    weights: dict[Type, float] = {}
    for weight, types in TYPE_GROUPS.values():
        for type_ in types:
            if type_ not in banned and type_.element not in banned:
                weights[type_] = weights.get(type_, 0) + weight / len(types)
    return weights
