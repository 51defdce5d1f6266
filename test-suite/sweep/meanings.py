"""What each operation computes, after the language reference. Values are lists of lanes' bits."""

import functools
import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import reals
from operations import Operation, Type
from reals import FORMATS

# None is a lane whose value is not defined.
Lanes = list[int | None]
# Returns the result; an operation on memory takes the contents first, and returns them too.
Meaning = Callable[..., Any]
# Their results are approximate, or depend on the machine.
UNSPECIFIED = "sin exp exp2 log log2 pow powi fmuladd addrspacecast amdgcn.readfirstlane".split()


def signed(bits: int, width: int) -> int:
    return bits - (bits >> width - 1 << width)


def _clamp(value: int, width: int, is_signed: bool) -> int:
    low = -(1 << width - 1) if is_signed else 0
    return max(low, min(value, low + (1 << width) - 1))


def _fit(value: int, width: int, is_signed: bool) -> int | None:
    return value if value == _clamp(value, width, is_signed) else None


def _integer_meanings(n: int) -> dict[str, Meaning]:
    def s(a: int) -> int:
        return signed(a, n)

    def quotient(a: int, b: int) -> int | None:
        return _fit(int(Fraction(s(a), s(b))), n, True) if b else None

    def unless_overflow(a: int, value: int, is_signed: bool) -> int:
        return a if _fit(value, n, is_signed) is None else value

    def compare(a: int, b: int) -> int:
        return (a > b) - (a < b)

    scale = n // 2
    return {
        "add": operator.add,
        "sub": operator.sub,
        "mul": operator.mul,
        "and": operator.and_,
        "or": operator.or_,
        "xor": operator.xor,
        "nand": lambda a, b: ~(a & b),
        "xchg": lambda a, b: b,
        "uinc_wrap": lambda a, b: 0 if a >= b else a + 1,
        "usub_sat": lambda a, b: max(a - b, 0),
        "shl": lambda a, b: a << b if b < n else None,
        "lshr": lambda a, b: a >> b if b < n else None,
        "ashr": lambda a, b: s(a) >> b if b < n else None,
        "udiv": lambda a, b: a // b if b else None,
        "urem": lambda a, b: a % b if b else None,
        "sdiv": quotient,
        "srem": lambda a, b: None if (q := quotient(a, b)) is None else s(a) - q * s(b),
        "udiv.7": lambda a: a // 7,
        "urem.7": lambda a: a % 7,
        "sdiv.7": lambda a: quotient(a, 7),
        "srem.7": lambda a: abs(s(a)) % 7 * compare(s(a), 0),
        "icmp.eq": operator.eq,
        "icmp.ult": operator.lt,
        "icmp.sge": lambda a, b: s(a) >= s(b),
        "scmp": lambda a, b: compare(s(a), s(b)),
        "ucmp": compare,
        "smin": lambda a, b: min(s(a), s(b)),
        "smax": lambda a, b: max(s(a), s(b)),
        "umin": min,
        "umax": max,
        "uadd.sat": lambda a, b: _clamp(a + b, n, False),
        "usub.sat": lambda a, b: _clamp(a - b, n, False),
        "sadd.sat": lambda a, b: _clamp(s(a) + s(b), n, True),
        "ssub.sat": lambda a, b: _clamp(s(a) - s(b), n, True),
        "ushl.sat": lambda a, b: _clamp(a << b, n, False) if b < n else None,
        "sshl.sat": lambda a, b: _clamp(s(a) << b, n, True) if b < n else None,
        "ctpop": int.bit_count,
        "ctlz": lambda a: n - a.bit_length(),
        "cttz": lambda a: (a & -a).bit_length() - 1 if a else n,
        "bitreverse": lambda a: int(f"{a:0{n}b}"[::-1], 2),
        "bswap": lambda a: int.from_bytes(a.to_bytes(n // 8, "big"), "little"),
        "abs": lambda a: abs(s(a)),
        "fshl": lambda a, b, c: (a << n | b) << c % n >> n,
        "fshr": lambda a, b, c: (a << n | b) >> c % n,
        # The direction of rounding is open. Like SelectionDAG, we round down.
        "smul.fix": lambda a, b: _fit(s(a) * s(b) >> scale, n, True),
        "umul.fix": lambda a, b: _fit(a * b >> scale, n, False),
        "smul.fix.sat": lambda a, b: _clamp(s(a) * s(b) >> scale, n, True),
        "umul.fix.sat": lambda a, b: _clamp(a * b >> scale, n, False),
        "sdiv.fix": lambda a, b: _fit((s(a) << scale) // s(b), n, True) if b else None,
        "udiv.fix": lambda a, b: _fit((a << scale) // b, n, False) if b else None,
        "sdiv.fix.sat": lambda a, b: _clamp((s(a) << scale) // s(b), n, True) if b else None,
        "udiv.fix.sat": lambda a, b: _clamp((a << scale) // b, n, False) if b else None,
        "uadd.with.overflow": lambda a, b: unless_overflow(a, a + b, False),
        "ssub.with.overflow": lambda a, b: unless_overflow(a, s(a) - s(b), True),
        "umul.with.overflow": lambda a, b: unless_overflow(a, a * b, False),
        "smul.with.overflow": lambda a, b: unless_overflow(a, s(a) * s(b), True),
        "sext": s,
        **dict.fromkeys(["trunc", "zext", "ptrtoint", "inttoptr"], int),
        "sitofp": lambda a: Fraction(s(a)),
        "uitofp": Fraction,
        "ptrmask": operator.and_,
    }


def _float_meanings(width: int) -> dict[str, Meaning]:
    def to_whole(function: Callable[[float], int]) -> Meaning:
        return lambda a: math.copysign(function(a), a) if math.isfinite(a) else a

    def to_integer(function: Callable[[float], int], is_signed: bool) -> Meaning:
        return lambda a: _fit(function(a), width, is_signed) if math.isfinite(a) else None

    def saturate(is_signed: bool) -> Meaning:
        limit = 2.0**1000
        return lambda a: a == a and _clamp(int(max(-limit, min(a, limit))), width, is_signed)

    def order(a: float) -> tuple[float, float]:
        return a, math.copysign(1, a)

    def number(choose: Meaning, orders_zeros: bool) -> Meaning:
        def meaning(a: float, b: float) -> Any:
            if a == b == 0 and not orders_zeros:
                return None
            return b if a != a else a if b != b else choose(a, b, key=order)

        return meaning

    def scale(a: float, exponent: int) -> reals.Real:
        factor = Fraction(2) ** max(-3000, min(signed(exponent, 32), 3000))
        return Fraction(a) * factor if a and math.isfinite(a) else a

    return {
        "fadd": lambda a, b: reals.fma(a, 1.0, b),
        "fsub": lambda a, b: reals.fma(b, -1.0, a),
        "fmul": lambda a, b: reals.fma(a, b, -0.0),
        "fma": reals.fma,
        "fdiv": reals.divide,
        "frem": lambda a, b: math.fmod(a, b) if b and math.isfinite(a) else math.nan,
        "sqrt": lambda a: math.sqrt(a) if a >= 0 else math.nan,
        "fneg": operator.neg,
        "fabs": abs,
        "copysign": math.copysign,
        "fcmp.olt": operator.lt,
        "fcmp.une": operator.ne,
        "is.fpclass": lambda a: not math.isfinite(a),
        "floor": to_whole(math.floor),
        "ceil": to_whole(math.ceil),
        "trunc": to_whole(math.trunc),
        "rint": to_whole(round),
        "round": to_whole(reals.round_half_away),
        **dict.fromkeys(["canonicalize", "fpext", "fptrunc"], float),
        "minnum": number(min, False),
        "fmax": number(max, False),
        "minimumnum": number(min, True),
        "maximum": lambda a, b: max(a, b, key=order) if a == a and b == b else math.nan,
        "fminimum": lambda a, b: min(a, b, key=order) if a == a and b == b else math.nan,
        "ldexp": scale,
        "modf.0": lambda a: math.modf(a)[0],
        "modf.1": lambda a: math.modf(a)[1],
        "frexp.0": lambda a: math.frexp(a)[0],
        "frexp.1": lambda a: math.frexp(a)[1] if math.isfinite(a) else None,
        "fptosi": to_integer(math.trunc, True),
        "fptoui": to_integer(math.trunc, False),
        "lround": to_integer(reals.round_half_away, True),
        "llround": to_integer(reals.round_half_away, True),
        "lrint": to_integer(round, True),
        "fptosi.sat": saturate(True),
        "fptoui.sat": saturate(False),
    }


@functools.cache
def _scalar_meaning(name: str, result: Type, *operands: Type) -> Meaning:
    first = operands[0]
    table = _float_meanings(result.bits) if first.is_float else _integer_meanings(first.bits)
    table["getelementptr"] = lambda a, b: a + 4 * signed(b, operands[1].bits)
    function = table[name]
    # Pointers compare by address alone, which is 48 bits of a buffer resource.
    mask = 2 ** (48 if first.element_suffix == "p8" and "icmp" in name else 1024) - 1

    @functools.cache
    def on_bits(*values: int | None) -> int | None:
        if None in values:
            return None
        value = function(*(
            FORMATS[ty.element].decode(bits or 0) if ty.is_float else (bits or 0) & mask
            for ty, bits in zip(operands, values)
        ))
        if value is None:
            return None
        return FORMATS[result.element].encode(value) if result.is_float else value % 2**result.bits

    return on_bits


def _lanewise(name: str, result: Type, *operands: Type) -> Meaning:
    scalar = _scalar_meaning(name, *(ty.with_lanes(0) for ty in (result, *operands)))
    return lambda *values: list(map(scalar, *values))


def pack(lanes: Sequence[int], ty: Type) -> int:
    return sum(lane << i * ty.element_bits for i, lane in enumerate(lanes))


def unpack(bits: int, ty: Type) -> list[int]:
    width = ty.element_bits
    return [bits >> i * width & (1 << width) - 1 for i in range(max(ty.lanes, 1))]


def _memory_meaning(name: str, ty: Type) -> Meaning:
    if name.startswith("load"):
        return lambda old: (old, old)
    if name.startswith("store"):
        return lambda old, new: (None, new)
    if name == "cmpxchg":
        return lambda old, expected, new: (old, new if old == expected else old)
    update = _lanewise(name.removeprefix("atomicrmw."), ty, ty, ty)
    return lambda old, operand: (old, update(old, operand))


def meaning_of(operation: Operation) -> Meaning:
    name = operation.name.removeprefix("experimental.constrained.")
    if operation.memory:
        return _memory_meaning(name, operation.memory)
    assert operation.result
    result, operands = operation.result, operation.operands

    def insert(a: Lanes, b: Lanes, index: int) -> Lanes:
        return [*a[:index], *b, *a[index + 1:]] if index < len(a) else [None] * len(a)

    def select(a: Lanes, b: Lanes, c: Lanes) -> Lanes:
        return [x if flag else y for flag, x, y in zip(a * len(b), b, c)]

    moves: dict[str, Meaning] = {
        "freeze": list,
        "call": list,
        "select": select,
        "phi": lambda a, b, c: select(a, c, b),
        "bitcast": lambda a: unpack(pack(a, operands[0]), result),
        "extractelement.constant": lambda a: a[:2][-1:],
        "extractelement.dynamic": lambda a, b: a[b[0]:][:1] or [None],
        "insertelement.constant": lambda a, b: insert(a, b, min(1, len(a) - 1)),
        "insertelement.dynamic": lambda a, b, c: insert(a, b, c[0]),
        "shufflevector": lambda a, b: (a + b)[::-2],
    }
    if name in moves:
        return moves[name]
    if name.startswith("vector.reduce."):
        step = _scalar_meaning(name.removeprefix("vector.reduce."), result, result, result)
        return lambda *values: [functools.reduce(step, sum(values, []))]
    return _lanewise(name, result, *operands)
