"""Control flow. Every cycle counts its trips, so every kernel ends."""

from .. import launch
from ..builder import Builder
from ..catalog import feature
from ..ir import I1, I32, Kind, Value, constant
from ..joins import Join, branch, jump, terminate
from .buffers import descriptor
from .inputs import ALIGN, input_address


def _may_nest(b: Builder) -> bool:
    return b.may_nest


def _arm(b: Builder, arm: Join, then: Join) -> None:
    arm.enter()
    if b.chance(0.85):
        b.body()
    jump(b, then)


@feature(7, _may_nest)
def branches(b: Builder) -> None:
    condition = b.condition(b.chance(0.35))
    merge = Join(b, "merge", b.rng.randint(1, 3), condition.uniform)
    true, false = Join(b, "then"), Join(b, "else") if b.chance(0.6) else merge
    branch(b, condition, true, false)
    _arm(b, true, merge)
    if false is not merge:
        _arm(b, false, merge)
    merge.enter()


@feature(1.3, _may_nest)
def switches(b: Builder) -> None:
    key = b.masked(7, type_=b.type(lambda type_: type_.is_int and 4 <= type_.total_bits <= 64
                                   and not type_.lanes))
    merge = Join(b, "merge", b.rng.randint(1, 2), key.uniform)
    arms = [Join(b, "case", b.one_of(0, 0, 1), key.uniform) for _ in range(b.rng.randint(2, 3))]
    targets = [*arms, b.rng.choice([*arms, merge]), merge]
    default, *others = b.rng.sample(targets, len(targets))
    cases = " ".join(f"{constant(key.type, number)}, {target}"
                     for number, target in zip(b.rng.sample(range(8), len(others)), others))
    terminate(b, f"switch {key}, {default} [ {cases} ]", targets)
    for arm, following in zip(arms, [*arms[1:], merge]):
        _arm(b, arm, following if b.chance(0.3) else merge)
    merge.enter()


def _from_count(b: Builder, count: Value) -> Value:
    """A value that is as uniform as the count, and differs from trip to trip."""
    type_ = I1 if b.chance(0.25) else b.any_type()
    if type_ == I1:
        return b.compare(b.one_of("eq", "ne", "ult"), count, b.rng.randint(1, 2))
    if type_.is_int and not type_.lanes:
        return b.binary("add", b.resize(count, type_), b.pick(type_, True))
    base = b.one_of(launch.IN, launch.TABLE)
    start = input_address(b, base, type_, uniform=True)
    address = b.offset(start, b.binary("mul", count, ALIGN))
    if type_.kind is Kind.BUFFER and not type_.writable:
        return descriptor(b, address)
    return b.load(type_, address, 4) if type_.is_storable else address


def _use_after(b: Builder, before: list[Value]) -> None:
    """Reads values of the cycle just left, which each lane has from its own last trip."""
    inner = [value for value in b.scope if value not in before and value.uniform]
    if b.enabled("values-leaving-loops"):
        for value in b.rng.sample(inner, min(len(inner), 2)):
            if b.chance(0.7):
                b.output(value)


@feature(6.5, _may_nest)
def loops(b: Builder) -> None:
    uniform = b.chance(0.3)
    last = b.masked(3, uniform)
    header = Join(b, "loop", b.rng.randint(0, 2), uniform=True, counted=True)
    latch = Join(b, "latch", b.one_of(0, 0, 1), uniform)
    done = Join(b, "done", b.one_of(0, 1), uniform)
    jump(b, header, constant(I32, 0))
    before = b.scope
    header.enter()
    following = b.keep(b.binary("add", header.count, 1))
    if b.enabled("values-leaving-loops"):
        for _ in range(b.rng.randint(1, 2)):
            b.keep(_from_count(b, header.count))
    tests_first = b.chance(0.3)
    if tests_first:
        body = Join(b, "body")
        branch(b, b.compare("ugt", header.count, last), done, body)
        body.enter()
    b.escapes += [latch, done, done]
    b.body(4)
    del b.escapes[-3:]
    jump(b, latch)
    latch.enter()
    if tests_first:
        jump(b, header, following)
    else:
        branch(b, b.compare("ult", header.count, last), header, done, following)
    done.enter()
    _use_after(b, before)


@feature(10, lambda b: bool(b.escapes))
def breaks(b: Builder) -> None:
    """Leaves or continues any of the enclosing loops."""
    stay = Join(b, "stay")
    branch(b, b.condition(), b.rng.choice(b.escapes), stay)
    stay.enter()


@feature(1, _may_nest)
def irreducible(b: Builder) -> None:
    """A ring of blocks with two entries, and some more edges across it."""
    uniform = b.chance(0.3)
    last = b.masked(3, uniform)
    nodes = [Join(b, "node", b.rng.randint(0, 2), uniform, counted=True)
             for _ in range(b.one_of(2, 2, 3))]
    done = Join(b, "done", b.rng.randint(1, 2), uniform)
    entry = b.condition(uniform or None)
    before = list(b.scope)
    branch(b, entry, nodes[0], nodes[1], constant(I32, 0))
    for node, successor in zip(nodes, [*nodes[1:], nodes[0]]):
        node.enter(before)
        following = b.keep(b.binary("add", node.count, 1))
        b.body(2)
        goes_on = b.compare("ule", node.count, last)
        if b.chance(0.3):
            fork = Join(b, "fork")
            branch(b, goes_on, fork, done)
            fork.enter()
            branch(b, b.condition(uniform or None), successor, b.rng.choice(nodes), following)
        else:
            branch(b, goes_on, successor, done, following)
    done.enter()


@feature(1, _may_nest)
def early_returns(b: Builder) -> None:
    away, stay = Join(b, "away"), Join(b, "stay")
    # Rarely true: lanes that return check nothing more.
    branch(b, b.compare("eq", b.masked(7, b.chance(0.3)), 5), away, stay)
    away.enter()
    b.body(1)
    b.leave()
    stay.enter()
