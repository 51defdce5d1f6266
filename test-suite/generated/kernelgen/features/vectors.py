"""Building, indexing and rearranging vectors."""

from ..builder import Builder
from ..catalog import feature
from ..ir import I32, Type, Value, constant, zero


def _vector_type(b: Builder, long: bool = True) -> Type:
    return b.type(lambda type_: type_.lanes > 0, long)


def extract(b: Builder, vector: Value, index: Value) -> Value:
    return b.emit(vector.type.element, f"extractelement {vector}, {index}", vector, index)


def insert(b: Builder, vector: Value, element: Value, index: Value) -> Value:
    return b.emit(vector.type, f"insertelement {vector}, {element}, {index}",
                  vector, element, index)


def _access(b: Builder, type_: Type, index: Value) -> Value:
    if b.chance(0.5):
        return extract(b, b.pick(type_), index)
    vector, element = b.operands(type_, type_.element)
    return insert(b, vector, element, index)


@feature(2.5)
def constant_indexing(b: Builder) -> Value:
    type_ = _vector_type(b)
    return _access(b, type_, constant(I32, b.rng.randrange(type_.lanes)))


@feature(4)
def dynamic_indexing(b: Builder) -> Value:
    # Short vectors become selects; only long ones reach the indexed register moves.
    type_ = b.type(lambda type_: type_.lanes > 4, long=True) if b.chance(0.25) else _vector_type(b)
    return _access(b, type_, b.below(b.pick(I32), type_.lanes))


@feature(2)
def vector_builds(b: Builder) -> Value:
    result = zero(_vector_type(b, long=False))
    for lane, element in enumerate(b.operands(*[result.type.element] * result.type.lanes)):
        result = insert(b, result, element, constant(I32, lane))
    return result


@feature(2.5)
def shuffles(b: Builder) -> Value:
    type_ = _vector_type(b)
    to = b.type(lambda to: to.lanes > 0 and to.element == type_.element, long=type_.lanes > 4)
    left, right = b.operands(type_, type_)
    start, lanes = b.rng.randrange(2 * type_.lanes), 2 * type_.lanes
    mask = constant(I32.vector(to.lanes), *(
        [(start + lane) % lanes for lane in range(to.lanes)] if b.chance(0.3)
        else b.rng.choices(range(lanes), k=to.lanes)))
    return b.emit(to, f"shufflevector {left}, {right}, {mask}", left, right)


@feature(0.7)
def reductions(b: Builder) -> Value:
    vector = b.pick(b.type(lambda type_: type_.is_int and type_.lanes > 0))
    name = b.one_of("add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax")
    return b.intrinsic(f"vector.reduce.{name}", vector, returns=vector.type.element)
