"""Integer arithmetic, on scalars and vectors."""

from ..builder import Builder
from ..catalog import feature
from ..ir import I1, I32, Type, Value, constant, structure

PREDICATES = ("eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge")


def _operands(b: Builder, count: int, least: int = 1, most: int = 128) -> list[Value]:
    return b.operands(*[b.int_type(least, most)] * count)


def _amount(b: Builder, type_: Type) -> Value:
    if b.chance(0.4):
        return constant(type_, b.rng.randrange(type_.bits))
    return b.below(b.pick(type_), type_.bits)


@feature(9)
def arithmetic(b: Builder) -> Value:
    result, *others = _operands(b, b.one_of(2, 2, 3))
    for other in others:
        result = b.binary(b.one_of("add", "add", "sub", "sub", "mul"), result, other)
    return result


@feature(7)
def logic(b: Builder) -> Value:
    result, *others = _operands(b, b.one_of(2, 2, 3))
    for other in others:
        if b.chance(0.25):
            result = b.binary("xor", result, -1)
        result = b.binary(b.one_of("and", "or", "xor"), result, other)
    return result


@feature(3)
def boolean_logic(b: Builder) -> Value:
    left, right = b.operands(I1, I1)
    if b.chance(0.2):
        return b.binary("xor", left, -1)
    return b.binary(b.one_of("and", "or", "xor"), left, right)


@feature(5)
def shifts(b: Builder) -> Value:
    value, = _operands(b, 1, least=2)
    return b.binary(b.one_of("shl", "lshr", "ashr"), value, _amount(b, value.type))


@feature(5)
def comparisons(b: Builder) -> Value:
    left, right = _operands(b, 2)
    if left.type.bits > 1 and b.chance(0.1):
        return b.intrinsic(b.one_of("scmp", "ucmp"), left, right)
    if left.type.bits > 2 and b.chance(0.3):  # Otherwise the two are almost never equal.
        left, right = b.binary("and", left, 3), b.binary("and", right, 3)
    return b.compare(b.rng.choice(PREDICATES), left, right)


@feature(5)
def extensions(b: Builder) -> Value:
    value, = _operands(b, 1)
    to = b.type(lambda to: to.is_int and to.lanes == value.type.lanes and to != value.type)
    result = b.resize(value, to, signed=b.chance(0.5))
    return b.resize(result, value.type, signed=b.chance(0.5)) if b.chance(0.25) else result


@feature(2)
def wide_multiplies(b: Builder) -> Value:
    left, right = _operands(b, 2, least=8, most=64 if b.chance(0.2) else 32)
    narrow, wide, signed = left.type, left.type.as_int(2 * left.type.bits), b.chance(0.5)
    product = b.binary("mul", b.resize(left, wide, signed), b.resize(right, wide, signed))
    if wide in b.types and b.chance(0.5):
        return b.binary("add", product, b.pick(wide))
    return b.resize(b.binary("lshr", product, narrow.bits), narrow)


@feature(3)
def bit_fields(b: Builder) -> Value:
    value, other, mask = _operands(b, 3, least=8) if b.chance(0.2) else _operands(b, 1, 8) * 3
    bits = value.type.bits
    if value is not mask:
        kept = b.binary("and", b.binary("xor", mask, -1), other)
        return b.binary("or", b.binary("and", value, mask), kept)
    if value.type == I32 and b.chance(0.4):
        start, width = (b.masked(15) if b.chance(0.6) else constant(I32, b.rng.randrange(16))
                        for _ in range(2))
        return b.intrinsic(b.one_of("amdgcn.ubfe", "amdgcn.sbfe"), value, start, width)
    length = b.rng.randrange(1, bits)
    if b.chance(0.5):
        moved = b.binary(b.one_of("lshr", "ashr"), value, _amount(b, value.type))
        return b.binary("and", moved, (1 << length) - 1)
    raised = b.binary("shl", value, b.rng.randint(0, bits - length))
    return b.binary(b.one_of("lshr", "ashr"), raised, bits - length)


@feature(4)
def min_max(b: Builder) -> Value:
    type_ = b.int_type()
    sign = b.one_of("s", "u")
    clamps = b.chance(0.15)
    result, *others = ([b.pick(type_), b.constant(type_), b.constant(type_)] if clamps
                       else b.operands(*[type_] * b.one_of(2, 2, 3)))
    for other in others:
        result = b.intrinsic(sign + b.one_of("min", "max"), result, other)
    return result


@feature(1.5)
def absolute(b: Builder) -> Value:
    return b.intrinsic("abs", *_operands(b, 1), constant(I1, 0))


@feature(2.5)
def saturation(b: Builder) -> Value:
    if b.chance(0.15):
        value, = _operands(b, 1, least=2, most=64)
        return b.intrinsic(b.one_of("sshl.sat", "ushl.sat"), value, _amount(b, value.type))
    return b.intrinsic(b.one_of("sadd", "uadd", "ssub", "usub") + ".sat", *_operands(b, 2))


@feature(2.5)
def overflow(b: Builder) -> Value:
    name = b.one_of("uadd", "uadd", "usub", "usub", "sadd", "ssub", "umul", "smul")
    left, right = _operands(b, 2, least=2, most=64 if "mul" in name else 128)
    flag = left.type.as_int(1)
    pair = b.intrinsic(f"{name}.with.overflow", left, right, returns=structure([left.type, flag]))
    b.keep(b.member(pair, 0, left.type))
    return b.member(pair, 1, flag)


@feature(2)
def funnel_shifts(b: Builder) -> Value:
    high, low, amount = _operands(b, 3, least=2, most=64)
    return b.intrinsic(b.one_of("fshl", "fshr"), high, high if b.chance(0.25) else low, amount)


@feature(2.5)
def counts(b: Builder) -> Value:
    value, = _operands(b, 1)
    name = b.one_of("ctpop", "ctlz", "cttz")
    if name == "ctpop":
        return b.intrinsic(name, value)
    nonzero = b.chance(0.4)
    if nonzero:
        value = b.binary("or", value, 1 << b.rng.randrange(value.type.bits))
    return b.intrinsic(name, value, constant(I1, nonzero))


@feature(1.2)
def reversals(b: Builder) -> Value:
    value, = _operands(b, 1, most=64)
    swaps = value.type.bits % 16 == 0 and b.chance(0.5)
    return b.intrinsic("bswap" if swaps else "bitreverse", value)


@feature(1.5)
def divisions(b: Builder) -> Value:
    # A wide division is hundreds of instructions, so few get past the choice of type.
    most = b.rng.choices((32, 64, 128), (80, 17, 3))[0]
    type_ = b.type(lambda type_: type_.is_int and type_.bits >= 7 and type_.total_bits <= most)
    opcode = b.one_of("udiv", "urem", "sdiv", "srem")
    if b.chance(0.35):
        return b.binary(opcode, b.pick(type_), b.one_of(2, 3, 7, 10, 16, 37, -4, -5))
    left, right = b.operands(type_, type_)
    right = b.binary("ashr", right, b.rng.randrange(type_.bits - 2))
    if b.chance(0.3):
        left = b.binary(b.one_of("lshr", "ashr"), left, b.rng.randrange(type_.bits - 2))
    neither_0_nor_minus_1 = b.compare("ugt", b.binary("add", right, 1), 1)
    return b.binary(opcode, left, b.select(neither_0_nor_minus_1, right, 5))
