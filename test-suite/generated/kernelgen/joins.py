"""Edges between blocks, with the phis and the scope that follow from them."""

from collections.abc import Sequence

from .builder import Builder
from .ir import I1, I32, Block, Phi, Spread, Type, Value


class Join:
    """A block yet to be entered. Each edge to it picks a value for each of its phis."""

    def __init__(self, b: Builder, stem: str, phis: int = 0, uniform: bool = False,
                 counted: bool = False) -> None:
        """`uniform`: lanes are expected to arrive together. `counted`: edges pass on a count."""
        self.b = b
        self.block = Block(b.new_name(stem))
        self._scopes: list[list[Value]] = []
        self._phis: list[tuple[Phi, bool]] = []
        self._counter = self._add_phi(I32, uniform) if counted else None
        for _ in range(phis):
            of_uniform = b.chance(0.6)
            type_ = I1 if b.chance(0.2) and b.enabled("i1") else b.any_type()
            self._phis.append((self._add_phi(type_, uniform and of_uniform), of_uniform))

    def _add_phi(self, type_: Type, uniform: bool) -> Phi:
        spread = Spread.UNIFORM if uniform else Spread.DIVERGENT
        self.block.phis.append(Phi(Value(type_, "%" + self.b.new_name("phi"), spread)))
        return self.block.phis[-1]

    def __str__(self) -> str:
        return f"label %{self.block.label}"

    @property
    def count(self) -> Value:
        assert self._counter
        return self._counter.value

    def add_edges(self, edges: int, count: Value | None) -> None:
        b = self.b
        if self._counter:
            assert count
            self._counter.incoming += [(count, b.block)] * edges
        for phi, of_uniform in self._phis:
            type_ = phi.value.type
            value = (b.constant(type_) if type_.is_number and b.chance(0.15)
                     else b.pick(type_, of_uniform or None))
            phi.incoming += [(value, b.block)] * edges
        self._scopes.append(list(b.scope))

    def enter(self, scope: list[Value] | None = None) -> None:
        """`scope` is needed where an edge still to come is not a back edge."""
        b = self.b
        if scope is None:
            first, *others = self._scopes
            scope = [value for value in first if all(value in other for other in others)]
        b.scope = list(scope)
        b.block = self.block
        b.blocks.append(self.block)
        for phi, _ in self._phis:
            b.keep(phi.value)


def terminate(b: Builder, text: str, targets: Sequence[Join], count: Value | None = None) -> None:
    for target in dict.fromkeys(targets):
        target.add_edges(targets.count(target), count)
    b.block.terminator = text


def jump(b: Builder, target: Join, count: Value | None = None) -> None:
    terminate(b, f"br {target}", [target], count)


def branch(b: Builder, condition: Value, true: Join, false: Join,
           count: Value | None = None) -> None:
    terminate(b, f"br {condition}, {true}, {false}", [true, false], count)
