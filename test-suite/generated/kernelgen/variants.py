"""The processors, and how a seed decides the way its kernel is compiled and launched."""

import itertools
from dataclasses import dataclass

from . import launch


@dataclass(frozen=True)
class Processor:
    name: str
    buffer_flags: int  # The last word of a bounds-checked raw descriptor.
    is_rdna: bool  # Has wave32 and true16.


PROCESSORS = {processor.name: processor for processor in (
    Processor("gfx942", 0x00027000, False),
    Processor("gfx1100", 0x31027000, True),
    Processor("gfx1201", 0x31027000, True))}


@dataclass(frozen=True)
class Variant:
    wave64: bool
    true16: bool
    level: int
    block: int

    def flags(self, processor: Processor) -> list[str]:
        flags = [f"-mcpu={processor.name}", f"-O{self.level}"]
        if processor.is_rdna:
            flags.append(f"-mattr=+wavefrontsize{64 if self.wave64 else 32},"
                         f"{'+' if self.true16 else '-'}real-true16")
        return flags


_MODES = list(itertools.product((False, True), (False, True), (2, 0, 3)))
# In each run of this many seeds a mode keeps its block size, so that its kernels form one batch.
PERIOD = 50 * len(_MODES)


def variant(seed: int) -> Variant:
    mode = seed % len(_MODES)
    block = launch.BLOCK_SIZES[(mode + seed // PERIOD) % len(launch.BLOCK_SIZES)]
    return Variant(*_MODES[mode], block)


def batches(seeds: list[int]) -> list[list[int]]:
    groups: dict[tuple[int, Variant], list[int]] = {}
    for seed in seeds:
        groups.setdefault((seed // PERIOD, variant(seed)), []).append(seed)
    return list(groups.values())
