"""OpenCL's types, and piglit's way of writing and comparing their values."""

import math
import re
import struct
from dataclasses import dataclass

SCALARS = {
    "char": "b", "uchar": "B", "short": "h", "ushort": "H", "int": "i", "uint": "I",
    "long": "q", "ulong": "Q", "half": "e", "float": "f", "double": "d",
}


@dataclass(frozen=True)
class Type:
    """A scalar or vector type. Components are handled as their bits."""

    code: str  # In the notation of the struct module.
    components: int

    @staticmethod
    def named(name: str) -> "Type":
        match = re.fullmatch(r"([a-z]+)(\d*)", name)
        if not match or match[1] not in SCALARS:
            raise ValueError(f"unknown type '{name}'")
        return Type(SCALARS[match[1]], int(match[2] or 1))

    @property
    def bits(self) -> int:
        return 8 * struct.calcsize("<" + self.code)

    @property
    def stored_components(self) -> int:
        return 4 if self.components == 3 else self.components

    @property
    def is_float(self) -> bool:
        return self.code in "efd"

    def encode(self, text: str) -> int:
        if not self.is_float:
            return int(text, 16 if "x" in text.lower() else 10) % (1 << self.bits)
        number = float.fromhex(text) if "x" in text.lower() else float(text)
        try:
            data = struct.pack("<" + self.code, number)
        except OverflowError:
            data = struct.pack("<" + self.code, math.copysign(math.inf, number))
        return int.from_bytes(data, "little")

    def decode(self, bits: int) -> float:
        number: float = struct.unpack("<" + self.code, bits.to_bytes(self.bits // 8, "little"))[0]
        return number

    def _rank(self, bits: int) -> int:
        """Neighbouring floats have neighbouring ranks, and both zeros the same."""
        sign = 1 << (self.bits - 1)
        return sign - bits if bits & sign else bits

    def matches(self, actual: int, expected: int, tolerance: float, in_ulps: bool) -> bool:
        """piglit itself takes ulps as an absolute difference, which would hide most errors."""
        found, wanted = self.decode(actual), self.decode(expected)
        if math.isnan(found) or math.isnan(wanted):
            return math.isnan(found) and math.isnan(wanted)
        if in_ulps:
            return abs(self._rank(actual) - self._rank(expected)) <= tolerance
        return found == wanted or abs(found - wanted) <= tolerance
