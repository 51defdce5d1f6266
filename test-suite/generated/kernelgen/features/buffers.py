"""Buffer intrinsics. A descriptor in scope is raw, and covers the reach of a global pointer."""

from .. import launch
from ..builder import Builder
from ..catalog import feature, reader, source
from ..ir import (F16, F32, GLOBAL, I8, I16, I32, I64, RESOURCE, VOID, Kind, Spread, Type, Value,
                  constant, integer, pointer)
from .memory import reach

FLAGS = Value(I32, "$buffer_flags")  # The last word of a descriptor depends on the processor.
ZERO = constant(I32, 0)
WORDS = [I32, I32.vector(2), I32.vector(4), F32]
DATA = [*WORDS, I32, I8, I16, F16, I32.vector(3), F32.vector(4), I16.vector(2), F16.vector(4)]


def descriptor(b: Builder, base: Value, records: Value | None = None, stride: int = 0) -> Value:
    return b.intrinsic("amdgcn.make.buffer.rsrc", base, constant(I16, stride),
                       records or constant(I64, reach(base.type)), FLAGS,
                       returns=Type(Kind.BUFFER, space=RESOURCE, writable=base.type.writable))


@source(Kind.BUFFER)
def new_descriptor(b: Builder, type_: Type, uniform: bool) -> Value:
    if not type_.writable and b.chance(0.3):  # Only the size may differ between lanes.
        records = b.binary("add", b.masked(16, uniform, I64), reach(type_))
        return descriptor(b, b.fresh(pointer(GLOBAL), True), records)
    return descriptor(b, b.pick(pointer(GLOBAL, type_.writable), uniform))


def _load(b: Builder, type_: Type, buffer: Value, *offsets: Value, form: str = "raw") -> Value:
    return b.intrinsic(f"amdgcn.{form}.ptr.buffer.load", buffer, *offsets, ZERO, returns=type_,
                       spread=Spread.DIVERGENT if buffer.type.writable else Spread.FIXED)


def _store(b: Builder, buffer: Value, type_: Type, *offsets: Value) -> None:
    b.intrinsic("amdgcn.raw.ptr.buffer.store", b.without_nan(b.pick(type_)), buffer, *offsets,
                ZERO, returns=VOID)


@reader(Kind.BUFFER)
def read_descriptor(b: Builder, buffer: Value) -> Value:
    return _load(b, I32, buffer, ZERO, ZERO)


def _data_type(b: Builder, types: list[Type]) -> Type:
    return b.rng.choice([type_ for type_ in types if type_ in b.types] or [I32])


def _pick(b: Builder, writable: bool | None = None) -> Value:
    return b.pick(b.type(lambda type_: type_.kind is Kind.BUFFER
                         and writable in (None, type_.writable)))


def _offsets(b: Builder, room: int, type_: Type, outside: bool = True) -> tuple[Value, Value]:
    """`voffset` and `soffset`. An access is wholly in or out, whether or not `soffset` counts."""
    step = 1 << (type_.size - 1).bit_length()
    if outside and b.enabled("out-of-bounds") and b.chance(0.2):
        return b.masked(2 * room - step), ZERO
    free = room - step  # A mask, whose bits are dealt out among the three parts.
    vector, scalar = (free & b.rng.getrandbits(8) if b.chance(0.75) else 0 for _ in range(2))
    vector &= ~scalar
    immediate = free & ~vector & ~scalar & b.rng.getrandbits(8)
    return (b.binary("add", b.masked(vector), immediate) if vector else constant(I32, immediate),
            b.masked(scalar) if scalar else ZERO)


@feature(3)
def buffer_loads(b: Builder) -> Value:
    buffer, type_ = _pick(b), _data_type(b, DATA)
    return _load(b, type_, buffer, *_offsets(b, reach(buffer.type), type_))


@feature(1.5)
def buffer_stores(b: Builder) -> None:
    type_ = _data_type(b, DATA)
    if not b.is_kernel or b.chance(0.6):
        buffer = _pick(b, writable=True)
        _store(b, buffer, type_, *_offsets(b, reach(buffer.type), type_))
        return
    # A uniform descriptor of the whole slice, with the item's row in one of the offsets.
    base = Value(launch.OUT.type, "%slice")
    buffer = descriptor(b, base, constant(I64, launch.slice_bytes(launch.MAX_BLOCK)))
    row = b.binary("sub", b.cast("ptrtoint", b.row, I32), b.cast("ptrtoint", base, I32))
    offsets = list(_offsets(b, launch.OWN_BYTES, type_, outside=False))
    which = b.one_of(0, 0, 1)
    offsets[which] = b.binary("add", row, offsets[which])
    _store(b, buffer, type_, *offsets)


@feature(0.5)
def buffer_atomics(b: Builder) -> Value:
    buffer = _pick(b, writable=True)
    name = b.one_of("add", "sub", "and", "or", "xor", "swap", "smin", "umax")
    return b.intrinsic(f"amdgcn.raw.ptr.buffer.atomic.{name}", b.pick(I32), buffer,
                       *_offsets(b, reach(buffer.type), I32, outside=False), ZERO,
                       spread=Spread.DIVERGENT)


@feature(0.6)
def structured_buffer_loads(b: Builder) -> Value:
    buffer, type_ = descriptor(b, b.pick(pointer(GLOBAL)), stride=32), _data_type(b, DATA)
    return _load(b, type_, buffer, b.masked(3), *_offsets(b, 32, type_, outside=False),
                 form="struct")


@feature(1.5)
def scalar_buffer_loads(b: Builder) -> Value:
    buffer = _pick(b, writable=False)
    type_ = _data_type(b, [*WORDS, I32.vector(3), I32.vector(8)])
    words = b.cast("bitcast", b.cast("ptrtoint", buffer, integer(128)), I32.vector(4))
    offset = b.binary("add", b.masked(60), b.one_of(0, 4, 32))
    return b.intrinsic("amdgcn.s.buffer.load", words, offset, ZERO, returns=type_)
