"""The float operations whose results LLVM specifies exactly, denormals included."""

from ..builder import Builder
from ..catalog import feature
from ..ir import I32, Type, Value, constant

PREDICATES = ("oeq", "one", "olt", "ole", "ogt", "oge", "ord",
              "ueq", "une", "ult", "ule", "ugt", "uge", "uno")


def _modified(b: Builder, value: Value) -> Value:
    if b.chance(0.15):
        value = b.intrinsic("fabs", value)
    return b.emit(value.type, f"fneg {value}", value) if b.chance(0.15) else value


def _operands(b: Builder, count: int, type_: Type | None = None) -> list[Value]:
    return [_modified(b, value) for value in b.operands(*[type_ or b.float_type()] * count)]


def _integer_like(b: Builder, type_: Type) -> Type:
    return b.type(lambda other: other.is_int and other.lanes == type_.lanes and other.bits <= 64)


@feature(6)
def float_arithmetic(b: Builder) -> Value:
    if b.chance(0.25):
        return _modified(b, b.intrinsic("fma", *_operands(b, 3)))
    return _modified(b, b.binary(b.one_of("fadd", "fsub", "fmul"), *_operands(b, 2)))


@feature(0.8)
def float_division(b: Builder) -> Value:
    type_ = b.type(lambda type_: type_.is_float and type_.total_bits <= 64 and type_.lanes <= 2)
    if b.chance(0.6):
        return b.binary("fdiv", *_operands(b, 2, type_))
    return b.intrinsic("sqrt", b.intrinsic("fabs", b.pick(type_)))


@feature(1.5)
def float_rounding(b: Builder) -> Value:
    name = b.one_of("floor", "ceil", "trunc", "rint", "roundeven", "round", "canonicalize")
    return b.intrinsic(name, *_operands(b, 1))


@feature(2)
def float_min_max(b: Builder) -> Value:
    type_ = b.float_type()
    if b.chance(0.5):
        name = b.one_of("minimum", "maximum", "minimumnum", "maximumnum")
        return b.intrinsic(name, *_operands(b, 2, type_))
    # These two leave signalling NaNs and the order of zeros open; the addition removes -0.
    if b.chance(0.3):
        result = b.intrinsic("maxnum", b.without_nan(b.pick(type_)), constant(type_, 0))
        result = b.intrinsic("minnum", result, constant(type_, b.one_of(1, 1, 4, 100)))
    else:
        result = b.intrinsic(b.one_of("minnum", "maxnum"),
                             *map(b.without_nan, _operands(b, 2, type_)))
    return b.binary("fadd", result, 0)


@feature(1)
def float_parts(b: Builder) -> Value:
    if b.chance(0.5):
        magnitude, sign = _operands(b, 2)
        return b.intrinsic("copysign", magnitude, b.without_nan(sign))
    value, = _operands(b, 1)
    return b.intrinsic("ldexp", value, b.binary("ashr", b.pick(value.type.as_int(32)), 27))


@feature(3.5)
def float_comparisons(b: Builder) -> Value:
    if b.chance(0.8):
        return b.compare(b.rng.choice(PREDICATES), *_operands(b, 2))
    value, = _operands(b, 1)
    classes = b.rng.getrandbits(8) << 2 | b.one_of(0, 3)  # Both kinds of NaN or neither.
    return b.intrinsic("is.fpclass", value, constant(I32, classes), returns=value.type.as_int(1))


@feature(2)
def float_resizing(b: Builder) -> Value:
    type_ = b.float_type()
    to = b.type(lambda to: to.is_float and to.lanes == type_.lanes and to != type_)
    return b.resize(_operands(b, 1, type_)[0], to)


@feature(2)
def int_to_float(b: Builder) -> Value:
    to = b.float_type()
    return b.cast(b.one_of("sitofp", "uitofp"), b.pick(_integer_like(b, to)), to)


@feature(2)
def float_to_int(b: Builder) -> Value:
    type_ = b.float_type()
    to = _integer_like(b, type_)
    value, signed = b.pick(type_), b.chance(0.5)
    magnitude = b.intrinsic("fabs", value)
    bound = 2.0 ** min(to.bits - signed, 15 if type_.bits == 16 else 64)
    safe = b.select(b.compare("olt", magnitude, bound), value if signed else magnitude, 0)
    return b.cast("fptosi" if signed else "fptoui", safe, to)


@feature(0.6)
def saturating_float_to_int(b: Builder) -> Value:
    type_ = b.float_type()
    to = _integer_like(b, type_)
    return b.intrinsic(b.one_of("fptosi.sat", "fptoui.sat"), b.pick(type_), returns=to)
