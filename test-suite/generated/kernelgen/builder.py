"""The random choices in a function: statements, types and operands, and the way to the output."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from . import catalog, launch
from .ir import (I1, I32, LDS, VOID, Block, Function, Spread, Type, Value, constant, integer)

if TYPE_CHECKING:
    from .joins import Join

T = TypeVar("T")
TypeFilter = Callable[[Type], bool]

MAX_DEPTH = 3
MAX_COMPUTED_LANES = 4  # Longer vectors are moved about, but arithmetic on them is only more code.
FLOAT_CONSTANTS = (0.0, -0.0, 0.5, 1.0, -1.0, 2.0, -4.0, 3.0, 0.15625, 255.0, -1000.5)


class Unavailable(Exception):
    """A feature needs a type that is switched off. Raised only before it opens a block."""


class RowFull(Exception):
    """The results do not fit a work-item's row of the output."""


@dataclass
class Program:
    """What a kernel and its callees share."""

    name: str
    rng: random.Random
    without: frozenset[str]
    features: list[catalog.Feature]
    types: dict[Type, float]
    idioms: bool
    definitions: list[str] = field(default_factory=list)
    row_used: int = launch.OWN_BYTES


class Builder(Function):
    def __init__(self, program: Program, statements: int, returns: Type = VOID) -> None:
        super().__init__()
        self.program = program
        self.rng = program.rng
        self.returns = returns
        # Only a kernel can declare LDS.
        self.types = {type_: weight for type_, weight in program.types.items()
                      if self.is_kernel or type_.space != LDS}
        self.budget = statements
        self.depth = 0
        self.scope: list[Value] = []  # The values that dominate the current point.
        self.arguments: list[Value] = []
        self.escapes: list["Join"] = []  # Where `break` and `continue` may go.
        self._unused: dict[Value, Block] = {}
        self._once: dict[str, Value] = {}
        self.item = self.intrinsic("amdgcn.workitem.id.x", returns=I32, spread=Spread.DIVERGENT)
        self.group = self.intrinsic("amdgcn.workgroup.id.x", returns=I32)
        self.row = Value(launch.OUT.type, "%row", Spread.DIVERGENT)

    @property
    def is_kernel(self) -> bool:
        return self.returns == VOID

    @property
    def may_nest(self) -> bool:
        return self.depth < MAX_DEPTH

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def one_of(self, *options: T) -> T:
        return self.rng.choice(options)

    def enabled(self, name: str) -> bool:
        return name not in self.program.without

    def once(self, key: str, make: Callable[[], Value]) -> Value:
        """A value made in the entry block on first use. `make` must not use the scope."""
        if key not in self._once:
            with self.inside(self.blocks[0]):
                self._once[key] = make()
        return self._once[key]

    # Statements

    def statements(self, count: int) -> None:
        features = [item for item in self.program.features if item.applies(self)]
        if not features:
            self.budget -= count
            return
        for item in self.rng.choices(features, [item.weight for item in features], k=count):
            if self.budget <= 0:
                break
            self.budget -= 1
            try:
                result = item.emit(self)
            except Unavailable:
                continue
            if result:
                self.keep(result)

    def body(self, most: int = 3) -> None:
        self.depth += 1
        self.statements(self.rng.randint(1, most))
        self.depth -= 1

    def keep(self, value: Value) -> Value:
        """Offers a value to later statements. If none takes it, it goes to the output."""
        if value.name.startswith("%") and value not in self.scope:
            self.scope.append(value)
            self._unused[value] = self.block
        return value

    # Types

    def type(self, accept: TypeFilter = lambda _: True, long: bool = False) -> Type:
        """Favours the types of recent values, so that operations form chains."""
        def fits(type_: Type) -> bool:
            return accept(type_) and (long or type_.lanes <= MAX_COMPUTED_LANES)

        if self.chance(0.6):
            recent = [value.type for value in self.scope[-6:]
                      if value.type in self.types and fits(value.type)]
            if recent:
                return self.rng.choice(recent)
        types = [type_ for type_ in self.types if fits(type_)]
        if not types:
            raise Unavailable
        return self.rng.choices(types, [self.types[type_] for type_ in types])[0]

    def int_type(self, least: int = 1, most: int = 128) -> Type:
        return self.type(lambda type_: type_.is_int and least <= type_.bits <= most)

    def float_type(self) -> Type:
        return self.type(lambda type_: type_.is_float)

    def any_type(self) -> Type:
        return self.type(long=True) if self.types else I32

    # Operands

    def operands(self, *types: Type) -> list[Value]:
        """All uniform, all divergent or mixed. Any but the first may be a constant."""
        share = self.one_of(1, 1, 0.5, 0.5, 0)
        chosen: list[Value] = []
        for type_ in types:
            if chosen and type_.is_number and self.chance(0.15):
                chosen.append(self.constant(type_))
            else:  # An operation on a value and itself mostly folds away.
                chosen.append(self.pick(type_, self.chance(share), avoid=chosen))
        return chosen

    def pick(self, type_: Type, uniform: bool | None = None,
             avoid: Sequence[Value] = ()) -> Value:
        """A value in scope, one converted from it, or a new one. `uniform` is a preference."""
        if uniform is None:
            uniform = self.chance(0.5)
        alike = [value for value in self.scope if value.uniform == uniform and value not in avoid]
        same = [value for value in alike if value.type == type_]
        waiting = [value for value in same if value in self._unused]
        if waiting and self.chance(0.9):
            return self.use(self.rng.choice(waiting))
        if same and self.chance(0.7):
            return self.use(self.rng.choice(same))
        if type_.is_number and self.chance(0.7):
            others = [value for value in alike if value in self._unused and value.type.is_int
                      and 1 < value.type.bits <= 64 and value.type.lanes == type_.lanes]
            if others and type_.is_int:
                return self.convert(self.use(self.rng.choice(others)), type_)
        return self.use(self.keep(self.fresh(type_, uniform)))

    def use(self, value: Value) -> Value:
        # A user may hide a wrong value, so some go to the output as well.
        if self.chance(0.9):
            self._unused.pop(value, None)
        return value

    def fresh(self, type_: Type, uniform: bool) -> Value:
        return catalog.SOURCES[type_.kind](self, type_, uniform)

    def fixed(self, type_: Type) -> Value:
        """A value that is certain to be the same in the whole workgroup."""
        known = [value for value in self.scope
                 if value.type == type_ and value.spread is Spread.FIXED]
        return self.use(self.rng.choice(known)) if known else self.fresh(type_, True)

    def condition(self, uniform: bool | None = None) -> Value:
        return self.pick(I1, uniform)

    def masked(self, mask: int, uniform: bool | None = None, type_: Type = I32) -> Value:
        return self.binary("and", self.pick(type_, uniform), mask)

    def below(self, value: Value, bound: int) -> Value:
        """Brings a value under a bound, as an index or a shift amount has to be."""
        mask = (1 << (bound - 1).bit_length()) - 1
        low = self.binary("and", value, mask)
        if mask < bound:
            return low
        return self.intrinsic("umin", low, constant(value.type, bound - 1))

    def convert(self, value: Value, to: Type) -> Value:
        """Between integer types of one shape."""
        if to.bits == 1 and self.chance(0.6):
            return self.compare(self.one_of("slt", "sgt"), value, 0)
        return self.resize(value, to, signed=self.chance(0.5))

    def constant(self, type_: Type) -> Value:
        def number() -> float:
            if type_.is_float:
                return self.rng.choice(FLOAT_CONSTANTS)
            power = 1 << self.rng.randrange(type_.bits)
            return self.one_of(self.rng.randrange(-17, 66), power, power - 1, -power,
                               self.rng.getrandbits(type_.bits))

        count = type_.lanes if type_.lanes and self.chance(0.5) else 1
        return constant(type_, *(number() for _ in range(count)))

    # Output

    def output(self, value: Value) -> None:
        """Stores a value, or what it points to, in a place of its own in the row."""
        self._unused.pop(value, None)
        if not value.type.is_number:
            value = catalog.READERS[value.type.kind](self, value)
        if not value.type.is_storable:
            bits = max(8, 1 << (value.type.bits - 1).bit_length())
            value = self.resize(value, integer(bits, value.type.lanes), signed=self.chance(0.5))
        align = min(16, 1 << (value.type.size - 1).bit_length())
        start = -(-self.program.row_used // align) * align
        self.program.row_used = start + value.type.size
        if self.program.row_used > launch.ROW_BYTES:
            raise RowFull
        self.store(self.without_nan(value), self.offset(self.row, start, f"result{start}"), align)

    def leave(self) -> None:
        result = "void" if self.is_kernel else self.pick(self.returns)
        self.block.terminator = f"ret {result}"

    def finish(self) -> None:
        """Fills the function, and sends every value that has no user to the output."""
        while self.budget > 0:
            self.statements(self.budget)
        self.leave()
        while self._unused:
            value, block = next(iter(self._unused.items()))
            late = value in self.scope and self.chance(0.5)
            with self.inside(self.block if late else block):
                self.output(value)
