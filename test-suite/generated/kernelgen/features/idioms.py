"""Shapes that the combines look for, and their near misses. `--idioms` switches them on."""

from ..builder import Builder
from ..catalog import feature
from ..ir import F16, I1, I8, I16, I32, I64, Phi, Spread, Value, constant, zero
from ..joins import Join, branch, jump
from .integers import PREDICATES
from .vectors import extract, insert


def _wanted(b: Builder) -> bool:
    return b.program.idioms


def _moved_bytes(b: Builder, word: Value, mask: int) -> Value:
    for _ in range(b.rng.randint(0, 2)):
        if b.chance(0.2):
            word = b.resize(b.resize(word, b.one_of(I8, I16)), I32)
        else:
            word = b.binary(b.one_of("shl", "lshr", "lshr"), word, b.one_of(8, 8, 16, 24, 4))
    return b.binary("and", word, mask) if b.chance(0.85) else word


@feature(25, _wanted)
def byte_moves(b: Builder) -> Value:
    words = b.operands(*[I32] * b.rng.randint(1, 4))
    masks = list(b.one_of([0xff, 0xff00, 0xff0000, 0xff000000], [0xff00ff, 0xff00, 0xff000000],
                          [0xffff, 0xffff0000], [0xff, 0xff0000], [0x7fffffff, 0x80000000]))
    b.rng.shuffle(masks)
    result, *others = (_moved_bytes(b, b.rng.choice(words), mask) for mask in masks)
    for other in others:
        result = b.binary("or", result, other)
    return _moved_bytes(b, result, b.one_of(0xff, 0xffff)) if b.chance(0.3) else result


@feature(10, _wanted)
def constant_divisions(b: Builder) -> Value:
    type_ = b.one_of(I8, I16, I32, I64, I64)
    divisor = b.one_of(2 << b.rng.randrange(type_.bits - 1), b.rng.randrange(2, 100),
                       b.rng.randrange(2, 1 << type_.bits - 1))
    return b.binary(b.one_of("sdiv", "srem"), b.pick(type_), b.one_of(divisor, -divisor))


@feature(10, _wanted)
def low_words(b: Builder) -> Value:
    left, right = b.operands(I64, I64)
    wide = (b.select(b.condition(), left, right) if b.chance(0.2)
            else b.binary(b.one_of("add", "sub", "mul", "and", "or", "xor"), left, right))
    return b.binary("shl", wide, b.one_of(32, 40)) if b.chance(0.5) else b.resize(wide, I32)


@feature(15, _wanted)
def extended_booleans(b: Builder) -> Value:
    type_ = I32.vector(b.one_of(0, 0, 2, 4))
    flag = b.resize(b.compare(b.rng.choice(PREDICATES), *b.operands(type_, type_)), type_,
                    signed=b.chance(0.5))
    if b.chance(0.5):
        return b.compare(b.rng.choice(PREDICATES), flag, b.rng.randint(-2, 2))
    return b.binary(b.one_of("add", "sub"), *b.rng.sample([flag, b.pick(type_)], 2))


@feature(15, _wanted)
def sums(b: Builder) -> Value:
    result, *terms = b.operands(*[I32] * b.rng.randint(3, 5))
    for term in terms:
        result = b.binary(b.one_of("add", "add", "mul"), *b.rng.sample([result, term], 2))
    if b.chance(0.6):
        return result
    scaled = b.binary("shl", b.resize(result, I64, signed=b.chance(0.5)), b.rng.randint(1, 6))
    return b.binary("add", b.pick(I64), scaled)


@feature(10, _wanted)
def packed_operands(b: Builder) -> Value:
    pair = b.one_of(I16, F16).vector(2)
    source, other = b.operands(pair, pair)
    operand = zero(pair)
    scalar = b.pick(pair.element) if b.chance(0.3) else None
    for lane in range(2):
        element = scalar or extract(b, source, constant(I32, b.rng.randrange(2)))
        operand = insert(b, operand, element, constant(I32, lane))
    opcode = b.one_of("fadd", "fmul") if pair.is_float else b.one_of("add", "sub", "mul")
    return b.binary(opcode, other, operand)


@feature(10, lambda b: _wanted(b) and b.may_nest)
def small_arrays(b: Builder) -> None:
    """A vector of which branches may write elements, as a private array becomes."""
    type_ = b.one_of(I8, I16, F16).vector(b.one_of(2, 4, 8))

    def lane() -> Value:
        return constant(I32, b.rng.randrange(type_.lanes))

    array = zero(type_)
    for _ in range(b.rng.randint(1, 3)):
        write, merge = Join(b, "write"), Join(b, "merge")
        phi = Phi(Value(type_, "%" + b.new_name("array"), Spread.DIVERGENT))
        branch(b, b.pick(I1), write, merge)
        phi.incoming.append((array, b.block))
        write.enter()
        element = extract(b, array, lane()) if b.chance(0.3) else b.pick(type_.element)
        phi.incoming.append((insert(b, array, element, lane()), b.block))
        jump(b, merge)
        merge.block.phis.append(phi)
        merge.enter()
        array = phi.value
    for _ in range(3):
        b.keep(extract(b, array, lane()))
