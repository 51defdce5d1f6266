"""Operations that pass a value on without computing."""

from ..builder import Builder
from ..catalog import feature
from ..ir import I1, I32, I64, Spread, Value, constant, integer


@feature(7)
def selects(b: Builder) -> Value:
    type_ = b.any_type()
    condition = type_.as_int(1) if 0 < type_.lanes <= 4 and b.chance(0.4) else I1
    return b.select(*b.operands(condition, type_, type_))


@feature(3)
def bitcasts(b: Builder) -> Value:
    type_ = b.type(lambda type_: type_.is_number and type_.total_bits > 1, long=True)
    if type_.lanes and type_.bits == 1:
        to = integer(type_.lanes)
    else:
        to = b.type(lambda to: to.is_number and to.total_bits == type_.total_bits and to != type_,
                    long=True)
    return b.cast("bitcast", b.without_nan(b.pick(type_)), to)


@feature(0.7)
def freezes(b: Builder) -> Value:
    value = b.pick(b.any_type())
    return b.emit(value.type, f"freeze {value}", value)


@feature(0.7)
def first_lane(b: Builder) -> Value:
    """Of a value that all lanes share, since the host runs one work-item at a time."""
    value = b.fixed(b.one_of(I32, I32, I64))
    assert value.spread is Spread.FIXED
    return b.intrinsic("amdgcn.readfirstlane", value)


@feature(0.8)
def ballots(b: Builder) -> Value:
    """Each lane reads back only its own bit, which no other lane affects."""
    mask = b.intrinsic("amdgcn.ballot", b.condition(), returns=I64)
    lane = constant(I32, 0)
    for half in ("lo", "hi"):
        lane = b.intrinsic(f"amdgcn.mbcnt.{half}", constant(I32, -1), lane, spread=Spread.DIVERGENT)
    return b.resize(b.binary("lshr", mask, b.resize(lane, I64)), I1)


@feature(0.7)
def inline_assembly(b: Builder) -> Value:
    """Empty, but it ties a value to one kind of register."""
    type_, register = b.one_of(I32, I32, I64), b.one_of("s", "v")
    value = b.fixed(type_) if register == "s" else b.pick(type_)
    return b.emit(type_, f'call {type_} asm "", "={register},0"({value})', value,
                  spread=Spread.FIXED if register == "s" else Spread.DIVERGENT)
