"""The arguments of each IR kernel in Inputs, and what it must leave in them, lane by lane.

In every kernel, `t` is the work-item and `keys[t]` its key. `table` has one descriptor for each
key, and `flags` is the fourth word of a descriptor.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

RAW_BUFFER_FLAGS = 0x31027000
WORD = 0xFFFFFFFF
# The descriptors of a table; the words that they describe follow them in the same allocation.
TABLE_ENTRIES = 64
TABLE_WORDS = 4 * TABLE_ENTRIES

Words = list[int]
Arguments = list[Words | int]


@dataclass
class Case:
    """A launch of one wave. `lane(t)` does to the arguments what work-item `t` does."""

    arguments: Arguments
    lane: Callable[[int], None]
    # The first argument is a table, whose descriptors hold offsets from it in place of addresses.
    has_table: bool = False


def noise(count: int, seed: int = 0) -> Words:
    """Distinct words, with no linear pattern by which two wrong addends could cancel."""
    return [(i * i * 2 + i) * 0x9E3779B1 & WORD for i in range(seed << 20, (seed << 20) + count)]


class Table:
    """Buffers that start `spacing` words apart. They may overlap where they are only read."""

    def __init__(self, buffers: int, length: int, spacing: int = 67) -> None:
        self.spacing = spacing
        self.words = [0] * TABLE_WORDS + noise(spacing * (buffers - 1) + length)
        for key in range(buffers):
            self.words[4 * key:4 * key + 4] = 4 * self.at(key, 0), 0, 4 * length, RAW_BUFFER_FLAGS

    def at(self, key: int, index: int) -> int:
        return TABLE_WORDS + key * self.spacing + index


def gather(keys: Words, indices: Callable[[int], range], *scalars: int) -> Case:
    """out[t] is the sum of the elements `indices(t)` of the lane's buffer."""
    table, out = Table(max(keys) + 1, max(indices(len(keys))) + 1), [0] * len(keys)

    def lane(t: int) -> None:
        out[t] = sum(table.words[table.at(keys[t], i)] for i in indices(t)) & WORD

    return Case([table.words, keys, out, *scalars], lane, has_table=True)


def column(rows: int) -> Callable[[int], range]:
    return lambda t: range(t, t + 64 * rows, 64)


def update(keys: Words, change: Callable[[int], int]) -> Case:
    table, out = Table(max(keys) + 1, len(keys)), [0] * len(keys)

    def lane(t: int) -> None:
        place = table.at(keys[t], t)
        out[t] = table.words[place]
        table.words[place] = change(out[t]) & WORD

    return Case([table.words, keys, out], lane, has_table=True)


def copy(keys: Words) -> Case:
    count, length = max(keys) + 1, 16 * len(keys)
    table = Table(2 * count, length, spacing=length)

    def lane(t: int) -> None:
        source, target = table.at(keys[t], 16 * t), table.at(keys[t] + count, 16 * t)
        table.words[target:target + 16] = table.words[source:source + 16]

    return Case([table.words, keys, count], lane, has_table=True)


def one_of_two(keys: Words, clear: bool) -> Case:
    a, b, out = noise(192), noise(192, seed=1), [0] * len(keys)

    def lane(t: int) -> None:
        if clear and keys[t] & 1:
            a[t + 128] = 0
        chosen = a if keys[t] & 1 else b
        out[t] = (chosen[t] + chosen[t + 64]) & WORD

    return Case([a, b, keys, out, RAW_BUFFER_FLAGS], lane)


def soffset(keys: Words) -> Case:
    a, out = noise(64 * (max(keys) + 1)), [0] * len(keys)

    def lane(t: int) -> None:
        out[t] = a[t + 64 * keys[t]]

    return Case([a, keys, out, RAW_BUFFER_FLAGS], lane)


def indirect_call(keys: Words) -> Case:
    out = [0] * len(keys)

    def lane(t: int) -> None:
        out[t] = [t + 7, t * 7, t ^ 7, t << 7][keys[t] & 3]

    return Case([keys, out], lane)


def vector_extract(keys: Words) -> Case:
    rows, out = noise(32 * len(keys)), [0] * len(keys)

    def lane(t: int) -> None:
        out[t] = rows[32 * t + keys[t] % 32]

    return Case([rows, keys, out], lane)


def vector_insert(keys: Words) -> Case:
    rows = noise(32 * len(keys))

    def lane(t: int) -> None:
        rows[32 * t + keys[t] % 32] = t

    return Case([rows, keys], lane)


# By the name of the file in Inputs. The simulator has no images, so two files are missing here.
DIVERGENT_DESCRIPTOR: dict[str, Callable[[Words], Case]] = {
    "bindless-1": partial(gather, indices=column(1)),
    "bindless-4": partial(gather, indices=column(4)),
    "bindless-8": partial(gather, indices=column(8)),
    "bindless-adjacent": partial(gather, indices=lambda t: range(t, t + 4)),
    "bindless-atomic": partial(update, change=lambda x: x + 1),
    "load-modify-store": partial(update, change=lambda x: x * 5 + 1),
    "invariant-loop": lambda keys: gather(keys, column(64), 64),
    "select-two": partial(one_of_two, clear=False),
    "phi-two": partial(one_of_two, clear=True),
    "memcpy-divergent": copy,
    "divergent-s-buffer-load": lambda keys: gather(keys, lambda t: range(5, 17, 11), 5),
}
KERNELS = DIVERGENT_DESCRIPTOR | {
    "divergent-soffset": soffset,
    "indirect-call": indirect_call,
    "vector-extract": vector_extract,
    "vector-insert": vector_insert,
}
