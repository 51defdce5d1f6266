"""Turns a seed into a kernel."""

import random
from dataclasses import dataclass

from . import catalog, features, launch
from .builder import Builder, Program, RowFull
from .ir import I32, Value

DEFAULT_STATEMENTS = 24
SLICE = Value(I32, "$slice")


@dataclass(frozen=True)
class Recipe:
    without: frozenset[str] = frozenset()
    statements: int = DEFAULT_STATEMENTS
    buffer_pointers: bool = False
    idioms: bool = False


@dataclass(frozen=True)
class Kernel:
    seed: int
    text: str  # IR, but for the `$` placeholders that `module` fills.

    @property
    def name(self) -> str:
        return f"seed{self.seed}"


def module(kernels: list[Kernel], slice_bytes: int, buffer_flags: int) -> str:
    text = "\n".join(kernel.text.replace(SLICE.name, str(launch.FIRST_SLICE + index * slice_bytes))
                     for index, kernel in enumerate(kernels))
    return text.replace(features.buffers.FLAGS.name, str(buffer_flags))


def _kernel_text(program: Program, statements: int) -> str:
    b = Builder(program, statements)
    b.arguments = [value for value, _ in launch.SCALARS]
    index = b.binary("add", b.binary("mul", b.item, launch.WORKGROUPS), b.group)
    b.offset(b.offset(launch.OUT, SLICE, "slice"), b.binary("mul", index, launch.ROW_BYTES), "row")
    b.finish()
    # Uniform global loads become scalar only if no store can reach them.
    alias = " noalias" if b.chance(0.7) else ""
    parameters = [f"{value.type}{alias} {value.name}" for value in (launch.OUT, launch.IN)]
    parameters += map(str, [launch.TABLE, *b.arguments])
    kernel = b.text(f"amdgpu_kernel void @{program.name}({', '.join(parameters)})")
    return "\n".join([*program.definitions, kernel])


def generate(seed: int, recipe: Recipe) -> Kernel:
    rng = random.Random(seed)
    statements = recipe.statements
    enabled = [item for item in catalog.FEATURES if item.name not in recipe.without]
    types = catalog.type_weights(recipe.without)
    if recipe.buffer_pointers:
        types |= catalog.BUFFER_POINTERS
    while True:
        program = Program(Kernel(seed, "").name, rng, recipe.without, enabled, types, recipe.idioms)
        try:
            return Kernel(seed, _kernel_text(program, statements))
        except RowFull:
            statements -= statements // 8
