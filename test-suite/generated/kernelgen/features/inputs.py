"""Where new numbers come from: kernel arguments, ids and loads from the input."""

from .. import launch
from ..builder import Builder
from ..catalog import source
from ..ir import F16, F32, F64, I32, Kind, Type, Value

ALIGN = 16
# Leaves room in a section for each work-item's distance and the longest vector.
MAX_START = launch.SECTION_BYTES - launch.MAX_BLOCK * ALIGN - 256


def input_address(b: Builder, base: Value, type_: Type, uniform: bool) -> Value:
    """An aligned address in the input, with at least 256 bytes after it."""
    if not uniform or b.chance(0.4):
        index, start = b.group if uniform else b.item, base
        base = b.once(f"{base.name}+{index.name}",
                      lambda: b.offset(start, b.binary("mul", index, ALIGN)))
    return b.offset(base, launch.section(type_) + b.rng.randrange(0, MAX_START, ALIGN))


def _load(b: Builder, type_: Type, uniform: bool) -> Value:
    base = launch.TABLE if b.chance(0.75 if uniform else 0.15) else launch.IN
    return b.load(type_, input_address(b, base, type_, uniform), b.one_of(4, ALIGN))


@source(Kind.FLOAT)
def new_float(b: Builder, type_: Type, uniform: bool) -> Value:
    arguments = [value for value in b.arguments if value.type == type_]
    if uniform and arguments and b.chance(0.3):
        return b.rng.choice(arguments)
    return _load(b, type_, uniform)


@source(Kind.INT)
def new_integer(b: Builder, type_: Type, uniform: bool) -> Value:
    if type_.bits == 1:
        # Scalar units lack some of these comparisons, which then give uniform lane masks.
        compared = b.one_of(I32, I32, I32, I32.as_int(16), I32.as_int(64), F32, F32, F16, F64)
        compared = (compared if compared in b.types else I32).vector(type_.lanes)
        predicate = b.one_of("olt", "uge") if compared.is_float else b.one_of("slt", "sge", "ugt")
        left = b.pick(compared, uniform)
        return b.compare(predicate, left, _load(b, compared, uniform or b.chance(0.5)))
    if not type_.lanes and type_.bits <= 64 and b.chance(0.3):
        arguments = [value for value in b.arguments if value.type.is_int]
        value = b.rng.choice([b.group, *arguments]) if uniform else b.item
        return b.convert(value, type_)
    if type_.is_storable:
        return _load(b, type_, uniform)
    return b.resize(_load(b, type_.as_int(-(-type_.bits // 32) * 32), uniform), type_)
