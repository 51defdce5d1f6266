"""Pointers and what is done through them.

Every pointer in scope is aligned to 16 bytes and has `reach` bytes after it. One that is not
writable points into the input. A writable one points into memory of the work-item's own, so no two
items race.
"""

from .. import launch
from ..builder import Builder
from ..catalog import feature, reader, source
from ..ir import (CONSTANT, FLAT, GLOBAL, I1, I8, I32, I64, LDS, PRIVATE, VOID, Kind, Spread, Type,
                  Value, constant, pointer, spelled, structure, zero)
from .inputs import ALIGN, input_address


def reach(type_: Type) -> int:
    return launch.OWN_BYTES // 2 if type_.writable else 128


def _allocate(b: Builder, type_: Type) -> Value:
    with b.inside(b.blocks[0]):
        return b.emit(pointer(PRIVATE, True), f"alloca {type_}, align {ALIGN}, addrspace(5)")


def _lds_variable(b: Builder, size: int) -> Value:
    name = f"@{b.program.name}.{b.new_name('lds')}"
    b.program.definitions.append(
        f"{name} = internal addrspace(3) global [{size} x i8] poison, align {ALIGN}\n")
    return Value(pointer(LDS, True), name)


def _own_memory(b: Builder, space: int) -> Value:
    def make() -> Value:
        if space == LDS:
            shared = _lds_variable(b, launch.MAX_BLOCK * launch.OWN_BYTES)
            memory = b.offset(shared, b.binary("mul", b.item, launch.OWN_BYTES))
        else:
            memory = _allocate(b, spelled(f"[{launch.OWN_BYTES} x i8]"))
        contents = I32.vector(launch.OWN_BYTES // 4)
        b.store(b.load(contents, input_address(b, launch.IN, I32, False), ALIGN), memory, ALIGN)
        return memory

    return b.row if space == GLOBAL else b.once(f"own{space}", make)


@source(Kind.POINTER)
def new_pointer(b: Builder, type_: Type, uniform: bool) -> Value:
    if type_.space == FLAT:
        spaces = (GLOBAL, LDS, PRIVATE) if type_.writable else (GLOBAL, CONSTANT)
        origins = [origin for space in spaces
                   if (origin := pointer(space, type_.writable)) in b.types]
        origin = b.rng.choice(origins or [pointer(GLOBAL, type_.writable)])
        return b.cast("addrspacecast", b.pick(origin, uniform), type_)
    if type_.writable:
        base, steps = _own_memory(b, type_.space), ALIGN
    else:
        base = launch.IN if type_.space == GLOBAL else launch.TABLE
        base, steps = input_address(b, base, I32, uniform or b.chance(0.5)), 3 * ALIGN
    return b.offset(base, b.masked(steps, uniform, b.one_of(I32, I64)))


@reader(Kind.POINTER)
def read_pointer(b: Builder, address: Value) -> Value:
    return b.load(I32, address, 4)


def _pointer_type(b: Builder, writable: bool = False) -> Type:
    return b.type(lambda type_: type_.kind is Kind.POINTER and type_.writable >= writable)


def _stored_type(b: Builder, address: Type) -> Type:
    return b.type(lambda type_: type_.is_storable and type_.size <= reach(address), long=True)


def _place(b: Builder, base: Value, size: int, least: int = 1) -> tuple[Value, int]:
    """An address within reach for an access, and its alignment."""
    natural = min(ALIGN, size & -size)
    loose = b.enabled("unaligned") and b.chance(0.3)
    align = max(least, b.one_of(1, 2, 4) if loose else natural)
    room = reach(base.type) - size
    if room >= 3 * align and b.chance(0.3):
        base = b.offset(base, b.masked(3 * align))
        room -= 3 * align
    distance = b.rng.randrange(0, room + 1, align)
    return b.offset(base, distance) if distance else base, align


def _qualifier(b: Builder) -> str:
    return "volatile " if b.enabled("volatile") and b.chance(0.08) else ""


def _load(b: Builder, base: Value, type_: Type) -> Value:
    return b.load(type_, *_place(b, base, type_.size), _qualifier(b))


def read_back(b: Builder, base: Value) -> Value:
    """Half of what is in reach: LDS and private memory get to the output in no other way."""
    return b.load(I32.vector(4), b.offset(base, b.one_of(0, 16)), ALIGN)


@feature(6)
def loads(b: Builder) -> Value:
    address = _pointer_type(b)
    type_ = _stored_type(b, address)
    value = _load(b, b.pick(address), type_)
    if type_ in (I8, I8.as_int(16)) and b.chance(0.5):
        return b.resize(value, b.one_of(I32, I32, I64), signed=b.chance(0.5))
    return value


@feature(3)
def stores(b: Builder) -> Value | None:
    address = _pointer_type(b, writable=True)
    base, value = b.operands(address, _stored_type(b, address))
    b.store(b.without_nan(value), *_place(b, base, value.type.size), _qualifier(b))
    return None if address.space == GLOBAL else read_back(b, base)


@feature(0.4)
def copies(b: Builder) -> Value:
    types = _pointer_type(b, writable=True), _pointer_type(b)
    size = b.rng.randint(1, 20)
    base = b.pick(types[0])
    to, length = _place(b, base, size)[0], constant(I32, size)
    if b.chance(0.3):
        b.intrinsic("memset", to, b.pick(I8), length, constant(I1, 0), returns=VOID)
    else:
        b.intrinsic("memmove" if types[1].writable else "memcpy", to,
                    _place(b, b.pick(types[1]), size)[0], length, constant(I1, 0), returns=VOID)
    return read_back(b, base)


@feature(0.8)
def atomics(b: Builder) -> Value:
    address = b.type(lambda type_: type_.kind is Kind.POINTER and type_.writable
                     and type_.space not in (FLAT, PRIVATE))
    base, value = b.operands(address, b.one_of(I32, I32, I64))
    place, align = _place(b, base, value.type.size, least=value.type.size)
    order = 'syncscope("workgroup") monotonic'
    if b.chance(0.2):
        expected = b.one_of(b.load(value.type, place, align), zero(value.type))
        pair = b.emit(structure([value.type, I1]), f"cmpxchg {place}, {expected}, {value} {order} "
                      f"monotonic, align {align}", spread=Spread.DIVERGENT)
        b.keep(b.member(pair, 1, I1))
    else:
        name = b.one_of("add", "sub", "and", "or", "xor", "xchg", "min", "max", "umin", "umax")
        b.keep(b.emit(value.type, f"atomicrmw {name} {place}, {value} {order}, align {align}",
                      spread=Spread.DIVERGENT))
    return b.load(value.type, place, align)


@feature(0.7, lambda b: b.is_kernel)
def shared_lds(b: Builder) -> Value:
    """A uniform LDS address. All items store the same value there, atomically, so none races."""
    value = b.fixed(b.one_of(I32, I64))
    place = _lds_variable(b, value.type.size)
    order = f'syncscope("workgroup") monotonic, align {value.type.size}'
    b.emit(VOID, f"store atomic {value}, {place} {order}")
    return b.emit(value.type, f"load atomic {value.type}, {place} {order}", value)


@feature(1)
def pointer_arithmetic(b: Builder) -> Value:
    """Comparisons and differences inside one object, which the host can reproduce."""
    base = b.pick(_pointer_type(b))
    left, right = (b.offset(base, b.masked(15)) for _ in range(2))
    if b.chance(0.5):
        return b.compare(b.one_of("eq", "ne", "ult", "uge"), left, right)
    width = I32 if base.type.space in (LDS, PRIVATE) else I64
    return b.binary("sub", b.cast("ptrtoint", left, width), b.cast("ptrtoint", right, width))


@feature(1.2)
def stack_aggregates(b: Builder) -> None:
    """An array of numbers or of structs, indexed at run time."""
    # These types have the same layout on the host.
    fields = [b.type(lambda type_: type_.is_storable and type_.size in (1, 2, 4, 8))
              for _ in range(b.one_of(1, 1, 2, 3))]
    length = b.one_of(2, 4) if len(fields) > 1 else b.one_of(3, 4, 8)
    record = structure(fields) if len(fields) > 1 else fields[0]
    array = spelled(f"[{length} x {record}]")
    memory = _allocate(b, array)
    b.store(zero(array), memory, ALIGN)

    def entry() -> Value:
        index = b.below(b.pick(I32), length)
        return b.emit(memory.type, f"getelementptr inbounds {array}, {memory}, i32 0, {index}",
                      index)

    align = max(field.size for field in fields)
    for _ in range(2):
        members = [b.without_nan(value) for value in b.operands(*fields)]
        b.store(b.aggregate(members) if len(fields) > 1 else members[0], entry(), align)
    loaded = b.load(record, entry(), align)
    for index, field in enumerate(fields):
        b.keep(b.member(loaded, index, field) if len(fields) > 1 else loaded)
