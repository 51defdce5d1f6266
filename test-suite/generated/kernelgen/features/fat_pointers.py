"""Pointers into address spaces 7 and 9, which `--buffer-pointers` switches on.

To the host they are plain pointers, so every feature that takes a pointer checks that they behave
as global ones do.
"""

from .. import launch
from ..builder import Builder
from ..catalog import SOURCES, feature, source
from ..ir import (F32, FAT, FLAT, GLOBAL, I1, I8, I16, I32, I64, PRIVATE, RESOURCE, STRIDED, VOID,
                  Kind, Spread, Type, Value, constant, pointer, spelled)
from .buffers import FLAGS, ZERO
from .inputs import ALIGN
from .memory import reach, read_back

CHECK_THE_INDEX = ~(2 << 28)  # Turns OOB_SELECT from 3 to 1.

# The host replaces calls of these by its model of the bounds check, for an access of %size bytes.
_POINT = """define internal {type} {name}(ptr addrspace(8) %buffer, i32 %index, i32 %offset, \
i32 %size) alwaysinline {{
  %start = addrspacecast ptr addrspace(8) %buffer to {type}
{indexing}  %place = getelementptr i8, {type} %{base}, i32 %offset
  ret {type} %place
}}
"""
_INDEXING = """  %bits = ptrtoint ptr addrspace(9) %start to i192
  %wide = zext i32 %index to i192
  %field = shl i192 %wide, 32
  %both = or i192 %bits, %field
  %record = inttoptr i192 %both to ptr addrspace(9)
"""


def _descriptor(b: Builder, base: Value, records: Value, stride: int) -> Value:
    flags = b.binary("and", FLAGS, CHECK_THE_INDEX) if stride else FLAGS
    return b.intrinsic("amdgcn.make.buffer.rsrc", base, constant(I16, stride), records, flags,
                       returns=pointer(RESOURCE))


def _point(b: Builder, type_: Type, buffer: Value, index: Value, offset: Value,
           size: int = 0) -> Value:
    name, strided = f"@{b.program.name}.point{type_.space}", type_.space == STRIDED
    text = _POINT.format(type=type_, name=name, indexing=_INDEXING * strided,
                         base="record" if strided else "start")
    if text not in b.program.definitions:
        b.program.definitions.append(text)
    return b.emit(type_, f"call {type_} {name}({buffer}, {index}, {offset}, i32 {size})",
                  buffer, index, offset)


def _into_records(b: Builder, type_: Type, base: Value, stride: int, count: int, index: Value,
                  offset: Value) -> Value:
    """The same place, whichever the address space."""
    if type_.space == STRIDED:
        return _point(b, type_, _descriptor(b, base, constant(I64, count), stride), index, offset)
    buffer = _descriptor(b, base, constant(I64, count * stride), 0)
    return _point(b, type_, buffer, ZERO, b.binary("add", b.binary("mul", index, stride), offset))


_new_plain_pointer = SOURCES[Kind.POINTER]


@source(Kind.POINTER)
def new_pointer(b: Builder, type_: Type, uniform: bool) -> Value:
    if type_.space not in (FAT, STRIDED):
        return _new_plain_pointer(b, type_, uniform)
    if b.chance(0.25) or type_.writable and not b.is_kernel:  # The descriptor may be divergent.
        base = b.pick(pointer(GLOBAL, type_.writable), uniform)
        return _into_records(b, type_, base, reach(type_), 1, ZERO, ZERO)
    if not type_.writable:
        return _into_records(b, type_, launch.IN, 256, 32, b.masked(31, uniform),
                             b.masked(7 * ALIGN, uniform))
    row = b.binary("add", b.binary("mul", b.item, launch.WORKGROUPS), b.group)
    return _into_records(b, type_, Value(launch.OUT.type, "%slice"), launch.ROW_BYTES,
                         launch.WORKGROUPS * launch.MAX_BLOCK, row, b.masked(ALIGN))


def _is_on(b: Builder) -> bool:
    return pointer(FAT) in b.types


def _fat_type(b: Builder, writable: bool | None = None) -> Type:
    return pointer(b.one_of(FAT, FAT, STRIDED), b.chance(0.5) if writable is None else writable)


def _access(b: Builder, place: Value, type_: Type, align: int) -> None:
    choice = b.rng.random() if place.type.writable else 0
    if choice < 0.5:
        b.keep(b.load(type_, place, align))
    elif choice < 0.9 or type_ != I32:
        b.store(b.without_nan(b.pick(type_)), place, align)
    else:
        name = b.one_of("add", "xchg", "umax", "uinc_wrap", "nand")
        b.keep(b.emit(I32, f'atomicrmw {name} {place}, {b.pick(I32)} syncscope("agent") '
                      "monotonic, align 4", spread=Spread.DIVERGENT))


@feature(8, _is_on)
def checked_accesses(b: Builder) -> Value:
    """Neighbouring accesses that run over either end of a small buffer, with memory beyond both."""
    type_, data = _fat_type(b), b.one_of(I32, I32, I32, F32, I8, I16)
    memory = b.pick(pointer(GLOBAL, type_.writable))
    margin = b.one_of(0, 4, 8)
    base, most = b.offset(memory, margin), 20
    if type_.space == STRIDED:
        buffer = _descriptor(b, base, b.masked(1, type_=I64), ALIGN)
        index, start = b.binary("sub", b.masked(3), b.one_of(0, 0, 1)), ZERO
    else:
        size = (constant(I64, b.rng.randint(0, most)) if b.chance(0.5)
                else b.masked(b.one_of(15, 12), uniform=True, type_=I64))
        buffer, index = _descriptor(b, base, size, 0), ZERO
        start = b.binary("sub", b.masked(b.one_of(4, 12, 8, 0)), b.one_of(0, 0, 4, 8))
    positions = list(range(0, 4 * data.size, data.size))
    if b.chance(0.3):
        positions = b.rng.choices(positions, k=5)
    same_kind = b.rng.getstate() if b.chance(0.5) else None
    for position in positions:
        if same_kind:
            b.rng.setstate(same_kind)
        place = _point(b, type_, buffer, index, b.binary("add", start, position), data.size)
        _access(b, place, data, 4 if position % 4 == 0 else data.size)
    return read_back(b, memory)


@feature(1.5, _is_on)
def long_copies(b: Builder) -> Value:
    """Of a length that is known only at run time."""
    to = b.pick(b.one_of(_fat_type(b, True), _fat_type(b, True), pointer(GLOBAL, True)))
    steps = b.one_of(1, 4)
    length = b.resize(b.masked(b.one_of(23, 20)), b.one_of(I32, I64))

    def place(base: Value) -> str:
        return f"{base.type} align {steps} {b.offset(base, b.masked(8 - steps)).name}"

    if b.chance(0.3):
        name, data = "memset", str(b.pick(I8))
    else:
        origin = b.one_of(to, b.pick(_fat_type(b)))
        name, data = "memmove" if origin.type.writable else "memcpy", place(origin)
    b.emit(VOID, f"call void @llvm.{name}({place(to)}, {data}, {length}, {constant(I1, 0)})")
    return read_back(b, to)


@feature(1.5, _is_on)
def stored_pointers(b: Builder) -> Value:
    """An array of structs of a number and a pointer, indexed at run time."""
    type_ = _fat_type(b)
    array = spelled(f"[2 x {{ i32, {type_} }}]")
    with b.inside(b.blocks[0]):
        memory = b.emit(pointer(PRIVATE, True), f"alloca {array}, align 32, addrspace(5)")

    def field(index: Value, number: int) -> Value:
        return b.emit(memory.type, f"getelementptr inbounds {array}, {memory}, i32 0, {index}, "
                      f"i32 {number}", index)

    for index in ZERO, constant(I32, 1), b.masked(1):
        b.store(b.pick(I32), field(index, 0), 4)
        b.store(b.pick(type_), field(index, 1), 8)
    index = b.masked(1)
    b.keep(b.load(I32, field(index, 0), 4))
    return b.load(type_, field(index, 1), 8)


@feature(1, _is_on)
def pointer_vectors(b: Builder) -> Value:
    type_ = _fat_type(b)
    pair = spelled(f"<2 x {type_}>")
    vector = Value(pair, "zeroinitializer")
    for number in range(2):
        member = b.pick(type_)
        vector = b.emit(pair, f"insertelement {vector}, {member}, i32 {number}", vector, member)
    if b.chance(0.5):
        vector = b.emit(pair, f"shufflevector {vector}, {vector}, <2 x i32> <i32 3, i32 0>", vector)
    steps, lane = b.binary("and", b.pick(I32.vector(2)), 12), b.masked(1)
    vector = b.emit(pair, f"getelementptr i8, {vector}, {steps}", vector, steps)
    return b.load(I32, b.emit(type_, f"extractelement {vector}, {lane}", vector, lane), 4)


@feature(1, _is_on)
def casts_to_addresses(b: Builder) -> Value:
    fat = b.pick(_fat_type(b))
    return b.cast("addrspacecast", fat, pointer(b.one_of(GLOBAL, FLAT), fat.type.writable))
