"""What all kernels share so that they can run in one batch: arguments, input and output."""

import functools
import random
import struct

from .ir import CONSTANT, F32, F64, GLOBAL, I8, I16, I32, I64, Type, Value, constant, pointer

WORKGROUPS = 2
BLOCK_SIZES = (64, 37, 70, 32, 5, 96, 49)
MAX_BLOCK = max(BLOCK_SIZES)

# The output has a slice for each kernel, and in it a row for each work-item. A row starts with
# the item's own global memory, and goes on with its results.
ROW_BYTES = 512
OWN_BYTES = 64
FIRST_SLICE = 16384  # Not zero, so that a kernel gets the same code alone as in a batch.

# The input has one section for integers and one for each float type.
SECTION_BYTES = 4096
FLOAT_FORMATS = {16: "e", 32: "f", 64: "d"}

OUT = Value(pointer(GLOBAL, writable=True), "%out")
IN = Value(pointer(GLOBAL), "%in")
TABLE = Value(pointer(CONSTANT), "%table")  # The same bytes as %in.
SCALARS: list[tuple[Value, float]] = [
    (Value(I32, "%a"), -1640531527), (Value(I8, "%b"), -91), (Value(I16, "%c"), 12346),
    (Value(I64, "%d"), -0x123456789ABCDEF3), (Value(I32, "%e"), 6),
    (Value(F32, "%f"), -2.71875), (Value(F64, "%g"), 1234.5625)]


def slice_bytes(block: int) -> int:
    return WORKGROUPS * block * ROW_BYTES


def slices(output: bytes, block: int) -> list[bytes]:
    size = slice_bytes(block)
    return [output[start:start + size] for start in range(0, len(output), size)]


def section(type_: Type) -> int:
    """The offset in the input of values that suit the type."""
    return SECTION_BYTES * (1 + list(FLOAT_FORMATS).index(type_.bits)) if type_.is_float else 0


def scalar_constants() -> list[Value]:
    return [constant(value.type, number) for value, number in SCALARS]


def _integer_bytes(rng: random.Random) -> bytes:
    bits = rng.choice((16, 32, 32, 64))
    top = 1 << bits - 1
    edges = (0, -1, top, top - 1, rng.randrange(-9, 40), 1 << rng.randrange(bits),
             rng.getrandbits(rng.randrange(1, bits)))
    numbers = (rng.choice(edges) if rng.random() < 0.3 else rng.getrandbits(bits)
               for _ in range(64 // bits))
    return b"".join((number % (2 * top)).to_bytes(bits // 8, "little") for number in numbers)


def _float_bytes(rng: random.Random, bits: int) -> bytes:
    choice = rng.random()
    if choice < 0.1:
        return rng.randbytes(bits // 8)
    if choice < 0.15:  # Denormal.
        return (rng.getrandbits(bits * 5 // 8) | rng.getrandbits(1) << bits - 1).to_bytes(
            bits // 8, "little")
    if choice < 0.25:
        number = rng.choice((0.0, -0.0, 1.0, -1.0, float("inf"), float("-inf"), float("nan")))
    elif choice < 0.4:
        number = rng.randrange(-20, 20) / 2
    else:
        number = rng.uniform(-1, 1) * 2.0 ** rng.randrange(-3, bits * 2 // 3)
    return struct.pack("<" + FLOAT_FORMATS[bits], number)


@functools.cache
def input_bytes() -> bytes:
    rng = random.Random(0)
    parts = [_integer_bytes(rng) for _ in range(SECTION_BYTES // 8)]
    for bits in FLOAT_FORMATS:
        parts += [_float_bytes(rng, bits) for _ in range(SECTION_BYTES * 8 // bits)]
    return b"".join(parts)
