"""The arguments and lane-by-lane references of the kernels in Inputs that are in HIP or OpenCL.

Every float is a small multiple of a power of two, so no order of evaluation rounds.
"""

from array import array
from collections.abc import Callable, Iterable
from itertools import accumulate
from random import Random

from references import RAW_BUFFER_FLAGS, TABLE_WORDS, Case, Words


def bits(values: Iterable[float]) -> Words:
    return list(array("I", array("f", values).tobytes()))


def quarters(random: Random, count: int) -> list[float]:
    """Positive, so that no result depends on the sign of a zero."""
    return [random.randint(1, 16) / 4 for _ in range(count)]


def dot(a: Iterable[float], b: Iterable[float]) -> float:
    return sum(x * y for x, y in zip(a, b, strict=True))


def table_of(*members: list[Words]) -> Words:
    """An array of structs of descriptors. `members[m][key]` is what member `m` describes."""
    descriptors: Words = []
    contents: Words = []
    for entry in zip(*members):
        for buffer in entry:
            descriptors += 4 * (TABLE_WORDS + len(contents)), 0, 4 * len(buffer), RAW_BUFFER_FLAGS
            contents += buffer + [0] * (-len(buffer) % 4)
    return descriptors + [0] * (TABLE_WORDS - len(descriptors)) + contents


def material_shading(keys: Words) -> Case:
    random, materials = Random(1), range(max(keys) + 1)
    textured, emissive = 1, 2
    base, emission = ([quarters(random, 4) for _ in materials] for _ in range(2))
    flags = [3 - key % 4 for key in materials]
    widths = [4 + key % 3 for key in materials]
    ambient = quarters(random, len(materials))
    albedo = [random.randbytes(4 * 4 * width) for width in widths]
    texels, light = [random.randrange(4) for _ in 2 * keys], quarters(random, len(keys))
    image = [0] * 4 * len(keys)

    def lane(t: int) -> None:
        key = keys[t]
        texel = texels[2 * t + 1] * widths[key] + texels[2 * t]
        for channel, colour in enumerate(base[key]):
            if flags[key] & textured:
                colour *= albedo[key][4 * texel + channel] / 256
            colour *= light[t] + ambient[key]
            if flags[key] & emissive:
                colour += emission[key][channel]
            image[4 * t + channel] = bits([colour])[0]

    constants = [
        [*bits(base[key] + emission[key]), flags[key], widths[key], *bits([ambient[key]])]
        for key in materials
    ]
    table = table_of(constants, [list(array("I", texture)) for texture in albedo])
    return Case([table, keys, texels, bits(light), image], lane, has_table=True)


def vertex_skinning(keys: Words) -> Case:
    random, meshes, vertex_count, bone_count = Random(2), range(max(keys) + 1), 8, 6
    vertices = [
        [
            (quarters(random, 3), random.sample(range(bone_count), 4), quarters(random, 4))
            for _ in range(vertex_count)
        ]
        for _ in meshes
    ]
    bones = [quarters(random, 12 * bone_count) for _ in meshes]
    indices, skinned = [random.randrange(vertex_count) for _ in keys], [0] * 4 * len(keys)

    def lane(t: int) -> None:
        position, joints, weights = vertices[keys[t]][indices[t]]

        def moved(joint: int, axis: int) -> float:
            return dot(bones[keys[t]][12 * joint + 4 * axis:][:4], [*position, 1])

        mixed = [dot(weights, (moved(joint, axis) for joint in joints)) for axis in range(3)]
        skinned[4 * t:4 * t + 4] = bits([*mixed, 1])

    packed = [
        [
            word
            for position, joints, weights in mesh
            for word in [*bits(position), int.from_bytes(joints, "little"), *bits(weights)]
        ]
        for mesh in vertices
    ]
    table = table_of(packed, list(map(bits, bones)))
    return Case([table, keys, indices, skinned], lane, has_table=True)


def paged_attention(keys: Words) -> Case:
    random, pages, page_size, head, scale = Random(3), range(max(keys) + 1), 4, 32, 0.125
    cached, values = ([quarters(random, page_size * head) for _ in pages] for _ in range(2))
    slots, query = [random.randrange(page_size) for _ in keys], quarters(random, head)
    weighted = [0] * head * len(keys)

    def lane(t: int) -> None:
        row = slice(slots[t] * head, (slots[t] + 1) * head)
        weight = scale * dot(query, cached[keys[t]][row])
        weighted[t * head:(t + 1) * head] = bits(weight * value for value in values[keys[t]][row])

    table = table_of(list(map(bits, cached)), list(map(bits, values)))
    return Case([table, keys, slots, bits(query), weighted, *bits([scale])], lane, has_table=True)


def embedding_bag(keys: Words) -> Case:
    random, row_count, dimensions = Random(4), 16, 8
    tables = [
        [(random.randbytes(dimensions), quarters(random, 2)) for _ in range(row_count)]
        for _ in range(max(keys) + 1)
    ]
    starts = [0, *accumulate(random.randint(0, 8) for _ in keys)]
    rows = [random.randrange(row_count) for _ in range(starts[-1])]
    pooled = [0] * dimensions * len(keys)

    def lane(t: int) -> None:
        bag = [tables[keys[t]][row] for row in rows[starts[t]:starts[t + 1]]]
        pooled[t * dimensions:(t + 1) * dimensions] = bits(
            sum(scale * codes[d] + bias for codes, (scale, bias) in bag) for d in range(dimensions)
        )

    packed = [
        [word for codes, scale_and_bias in table
         for word in [*array("I", codes), *bits(scale_and_bias)]]
        for table in tables
    ]
    return Case([table_of(packed), keys, starts, rows, pooled], lane, has_table=True)


def expert_mixture(keys: Words) -> Case:
    random, experts, top_k, width = Random(5), range(max(keys) + 1), 2, 16
    weights = [quarters(random, 4 * width) for _ in experts]
    biases = [quarters(random, 4) for _ in experts]
    routes = [(key + k) % len(experts) for key in keys for k in range(top_k)]
    gates, inputs = quarters(random, len(routes)), quarters(random, width * len(keys))
    outputs = [0] * 4 * len(keys)

    def lane(t: int) -> None:
        def layer(expert: int, output: int) -> float:
            own = inputs[t * width:(t + 1) * width]
            return biases[expert][output] + dot(own, weights[expert][output::4])

        chosen = slice(t * top_k, (t + 1) * top_k)
        outputs[4 * t:4 * t + 4] = bits(
            dot(gates[chosen], (layer(expert, output) for expert in routes[chosen]))
            for output in range(4)
        )

    table = table_of(list(map(bits, weights)), list(map(bits, biases)))
    arguments = table, routes, bits(gates), bits(inputs), outputs
    return Case([*arguments, top_k, width], lane, has_table=True)


APPLICATIONS: dict[str, Callable[[Words], Case]] = {
    "material-shading": material_shading,
    "vertex-skinning": vertex_skinning,
    "paged-attention": paged_attention,
    "embedding-bag": embedding_bag,
    "expert-mixture": expert_mixture,
}
