"""Exact arithmetic on the bits of IEEE 754 formats."""

import math
from fractions import Fraction
from typing import NamedTuple

# A float is a zero, an infinity or a NaN, or a value that it holds exactly.
Real = float | Fraction


class Format(NamedTuple):
    exponent_bits: int
    fraction_bits: int

    @property
    def bias(self) -> int:
        return (1 << self.exponent_bits - 1) - 1

    @property
    def sign(self) -> int:
        return 1 << self.exponent_bits + self.fraction_bits

    @property
    def infinity(self) -> int:
        return self.sign - (1 << self.fraction_bits)

    @property
    def nan(self) -> int:
        return self.infinity | 1 << self.fraction_bits - 1

    def is_nan(self, bits: int) -> bool:
        return bits & ~self.sign > self.infinity

    def decode(self, bits: int) -> float:
        exponent, fraction = divmod(bits & ~self.sign, 1 << self.fraction_bits)
        if bits & ~self.sign >= self.infinity:
            magnitude = math.nan if fraction else math.inf
        else:
            significand = fraction | bool(exponent) << self.fraction_bits
            magnitude = math.ldexp(significand, max(exponent, 1) - self.bias - self.fraction_bits)
        return math.copysign(magnitude, -1 if bits & self.sign else 1)

    def encode(self, value: Real) -> int:
        """Round to nearest, ties to even."""
        if isinstance(value, float):
            sign = self.sign * (math.copysign(1, value) < 0)
            if not math.isfinite(value):
                return self.nan if math.isnan(value) else sign | self.infinity
        else:
            sign = self.sign * (value < 0)
        magnitude = abs(Fraction(value))
        if not magnitude:
            return sign
        exponent = magnitude.numerator.bit_length() - magnitude.denominator.bit_length()
        exponent = max(exponent - (magnitude < Fraction(2) ** exponent), 1 - self.bias)
        significand = round(magnitude / Fraction(2) ** (exponent - self.fraction_bits))
        bits = (exponent + self.bias - 1 << self.fraction_bits) + significand
        return sign | min(bits, self.infinity)


FORMATS = {
    "half": Format(5, 10),
    "bfloat": Format(8, 7),
    "float": Format(8, 23),
    "double": Format(11, 52),
}


def fma(a: float, b: float, c: float) -> Real:
    if not (math.isfinite(a) and math.isfinite(b) and a and b):
        return a * b + c
    return Fraction(a) * Fraction(b) + Fraction(c) if math.isfinite(c) else c


def divide(a: float, b: float) -> Real:
    if not b:
        return a * math.copysign(math.inf, b)
    return Fraction(a) / Fraction(b) if a and math.isfinite(a) and math.isfinite(b) else a / b


def round_half_away(a: float) -> int:
    return math.floor(abs(Fraction(a)) + Fraction(1, 2)) * (-1 if a < 0 else 1)
