"""Edge and random operands."""

import functools
import random
from fractions import Fraction

from operations import Operation, Type
from reals import FORMATS

COUNT = 64


def _integer(rng: random.Random, n: int) -> int:
    power = 1 << rng.randrange(n)
    # Half-way between two floats, give or take the last bit.
    precision = rng.choice([8, 11, 24, 53])
    tie = rng.getrandbits(precision) << 1 | 1 << precision | 1
    tie <<= rng.randrange(max(n - precision, 1))
    value = rng.choice([
        0, 1, -1, 1 << n - 1, (1 << n - 1) - 1, power, power - 1, -power, rng.randrange(n),
        rng.getrandbits(n), rng.getrandbits(n), rng.randrange(power), -rng.randrange(power),
        tie + rng.randint(-1, 1), tie + 1,
    ])
    return value % (1 << n)


def _float(rng: random.Random, ty: Type) -> int:
    form = FORMATS[ty.element]
    power = Fraction(2) ** rng.choice([0, 6, 7, 8, 15, 16, 31, 32, 63, 64, 65, 127, 128, 255, 256])
    ordinary = form.encode(rng.random() * 2.0 ** rng.randint(-4, rng.choice([4, 16, 130])))
    # Half-way between two values of a narrower format, give or take the last bit.
    dropped = max(form.fraction_bits - rng.choice([7, 10, 23]), 1)
    tie = (ordinary >> dropped << dropped | 1 << dropped - 1) + rng.randint(-1, 1)
    bits = rng.choice([
        0, form.infinity, form.nan, form.infinity - 1, rng.getrandbits(form.fraction_bits),
        form.encode(power) - rng.randint(0, 1), form.encode(Fraction(rng.randrange(40), 2)),
        form.encode(0.5) - 1, rng.randrange(form.infinity), ordinary, ordinary, tie, tie,
    ])
    # The language reference leaves signalling NaNs open.
    return min(bits, form.infinity) if bits != form.nan else bits


def _value(rng: random.Random, ty: Type) -> int:
    if ty.is_float:
        return _float(rng, ty) | FORMATS[ty.element].sign * rng.getrandbits(1)
    return _integer(rng, ty.bits)


@functools.cache
def _column(ty: Type, position: int, limit: int | None, seed: int) -> list[int]:
    rng = random.Random(f"{ty} {position} {seed}")
    values = [_value(rng, ty) for _ in range(COUNT)]
    if limit:
        return [rng.randrange(limit) for _ in values]
    if position == 1 and not ty.is_float:
        values[::8] = _column(ty, 0, None, seed)[::8]
    return values


def operands(operation: Operation, seed: int) -> list[list[list[int]]]:
    """The lanes of each operand of each run. Memory stands in for the pointer to it."""
    types = list(operation.operands)
    types[0] = operation.memory or types[0]
    limits: list[int | None] = [None] * len(types)
    if operation.name in ("shl", "lshr", "ashr", "ushl.sat", "sshl.sat"):
        limits[1] = types[0].element_bits
    elif operation.name.endswith(".dynamic"):
        limits[-1] = types[0].lanes
    columns = [
        _column(ty.with_lanes(0), position, limit, seed)
        for position, (ty, limit) in enumerate(zip(types, limits))
    ]
    if operation.name.partition(".")[0].endswith(("div", "rem")) and len(types) == 2:
        # One lane that divides by zero, or overflows, leaves the whole kernel undefined.
        if not types[0].is_float:
            least, ones = 1 << types[0].element_bits - 1, (1 << types[0].element_bits) - 1
            columns[1] = [b or 1 for b in columns[1]]
            columns[0] = [0 if (a, b) == (least, ones) else a for a, b in zip(*columns)]
    return [
        [
            [column[(run + 5 * lane) % COUNT] for lane in range(max(ty.lanes, 1))]
            for ty, column in zip(types, columns)
        ]
        for run in range(COUNT)
    ]
