"""Checks batches of kernels against the host, and finds the seeds that fail."""

from collections.abc import Iterator
from dataclasses import dataclass

from . import host, launch, program, variants
from .device import Device, Toolchain
from .failures import Failure, of_output
from .program import Kernel, Recipe
from .variants import Processor


@dataclass(frozen=True)
class Finding:
    processor: Processor
    seeds: list[int]  # More than one if they fail only together.
    failure: Failure


@dataclass(frozen=True)
class Job:
    toolchain: Toolchain
    recipe: Recipe
    processors: list[Processor]
    compile_only: bool

    def check(self, seeds: list[int]) -> list[Finding]:
        """The seeds must share a variant."""
        variant = variants.variant(seeds[0])
        kernels = [program.generate(seed, self.recipe) for seed in seeds]
        expected = None if self.compile_only else host.digests(kernels, variant.block)
        return [finding for processor in self.processors for finding in
                _search(Device(self.toolchain, processor, variant), kernels, expected)]


def _wrong_values(device: Device, kernels: list[Kernel],
                  expected: dict[int, str] | None) -> list[tuple[Kernel, bytes]]:
    module = device.module(kernels)
    if expected is None:
        device.compile(module)
        return []
    outputs = launch.slices(device.run(module), device.variant.block)
    return [(kernel, output) for kernel, output in zip(kernels, outputs, strict=True)
            if host.digest(output) != expected[kernel.seed]]


def _explain(device: Device, kernel: Kernel, output: bytes) -> Failure:
    # The guards make sure that the fault is not the generator's.
    expected, = host.outputs([kernel], device.variant.block, guarded=True)
    return of_output(kernel.text, expected, output)


def _parts(kernels: list[Kernel], suspect: int | None) -> list[list[Kernel]]:
    """Cuts out the kernel that a message names, and halves what has not been tried."""
    seeds = [kernel.seed for kernel in kernels]
    cuts = [seeds.index(suspect), seeds.index(suspect) + 1] if suspect in seeds else [0]
    cuts = sorted({0, *cuts, (cuts[-1] + len(seeds)) // 2, len(seeds)})
    return [kernels[start:end] for start, end in zip(cuts, cuts[1:])]


def _search(device: Device, kernels: list[Kernel],
            expected: dict[int, str] | None) -> Iterator[Finding]:
    seeds = [kernel.seed for kernel in kernels]
    try:
        wrong = _wrong_values(device, kernels, expected)
    except Failure as failure:
        found = [finding for part in (_parts(kernels, failure.seed) if len(kernels) > 1 else [])
                 for finding in _search(device, part, expected)]
        yield from found or [Finding(device.processor, seeds, failure)]
        return
    for kernel, output in wrong:
        alone = list(_search(device, [kernel], expected)) if len(kernels) > 1 else []
        yield from alone or [Finding(device.processor, seeds, _explain(device, kernel, output))]
