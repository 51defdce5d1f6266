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


def start_of(table: Words, entry: int) -> int:
    """The index of the first word that an entry of the table describes."""
    return table[4 * entry] // 4


def sprite_filtering(keys: Words) -> Case:
    random = Random(6)
    sizes = [(4 + key % 3, 3 + key % 2) for key in range(max(keys) + 1)]
    textures = [random.randbytes(4 * width * height) for width, height in sizes]
    coordinates, image = [random.randrange(16) / 16 for _ in 2 * keys], [0] * 4 * len(keys)

    def taps(coordinate: float, size: int) -> list[tuple[int, float]]:
        corner, weight = divmod(coordinate * size, 1)
        return [(int(corner), 1 - weight), (min(int(corner) + 1, size - 1), weight)]

    def lane(t: int) -> None:
        (width, height), texture = sizes[keys[t]], textures[keys[t]]
        image[4 * t:4 * t + 4] = bits(
            sum(
                across * down * texture[4 * (y * width + x) + channel] / 256
                for x, across in taps(coordinates[2 * t], width)
                for y, down in taps(coordinates[2 * t + 1], height)
            )
            for channel in range(4)
        )

    table = table_of([[*size, *array("I", texels)] for size, texels in zip(sizes, textures)])
    return Case([table, keys, bits(coordinates), image], lane, has_table=True)


def visibility_resolve(keys: Words) -> Case:
    random, meshes, vertex_count, triangle_count = Random(7), range(max(keys) + 1), 8, 5
    indices = [[random.randrange(vertex_count) for _ in range(3 * triangle_count)] for _ in meshes]
    vertices = [quarters(random, 8 * vertex_count) for _ in meshes]
    hits = [(random.randrange(triangle_count), [x / 16 for x in quarters(random, 2)]) for _ in keys]
    surfaces = [0] * 5 * len(keys)

    def lane(t: int) -> None:
        triangle, (u, v) = hits[t]
        corners = indices[keys[t]][3 * triangle:][:3]
        surfaces[5 * t:5 * t + 5] = bits(
            dot([1 - u - v, u, v], (vertices[keys[t]][8 * corner + word] for corner in corners))
            for word in range(3, 8)
        )

    packed = [
        word for key, (triangle, uv) in zip(keys, hits) for word in [key, triangle, *bits(uv)]
    ]
    table = table_of(indices, list(map(bits, vertices)))
    return Case([table, packed, surfaces], lane, has_table=True)


def particle_step(keys: Words) -> Case:
    random, emitters, step = Random(8), range(max(keys) + 1), 0.125
    settings = [quarters(random, 5) for _ in emitters]
    particles = [[quarters(random, 8) for _ in keys] for _ in emitters]
    for t in range(0, len(keys), 7):
        particles[keys[t]][t][3] = 0
    table = table_of(list(map(bits, settings)), [bits(sum(each, [])) for each in particles])

    def lane(t: int) -> None:
        (*gravity, floor, bounce), state = settings[keys[t]], particles[keys[t]][t]
        if state[3] <= 0:
            return
        for axis in range(3):
            state[4 + axis] -= step * gravity[axis]
            state[axis] += step * state[4 + axis]
        state[3] -= step
        if state[1] < floor:
            state[1], state[5] = floor, state[5] * -bounce
        first = start_of(table, 2 * keys[t] + 1) + 8 * t
        table[first:first + 8] = bits(state)

    work = [word for t, key in enumerate(keys) for word in (key, t)]
    return Case([table, work, *bits([step])], lane, has_table=True)


def low_rank_adapter(keys: Words) -> Case:
    random, adapters, features, scale = Random(9), range(max(keys) + 1), 18, 0.5
    down, up = ([quarters(random, 4 * features) for _ in adapters] for _ in range(2))
    inputs, initial = (quarters(random, features * len(keys)) for _ in range(2))
    outputs = bits(initial)

    def lane(t: int) -> None:
        row = slice(t * features, (t + 1) * features)
        hidden = [scale * dot(inputs[row], down[keys[t]][rank::4]) for rank in range(4)]
        outputs[row] = bits(
            old + dot(hidden, up[keys[t]][4 * i:4 * i + 4]) for i, old in enumerate(initial[row])
        )

    table = table_of(list(map(bits, down)), list(map(bits, up)))
    arguments = table, keys, bits(inputs), outputs
    return Case([*arguments, features, *bits([scale])], lane, has_table=True)


def cache_append(keys: Words) -> Case:
    random, head, header_words = Random(10), 16, 4
    headers = [(random.randrange(16), 64 + key) for key in range(max(keys) + 1)]
    positions = random.sample(range(len(keys)), len(keys))
    new = quarters(random, head * len(keys))
    table = table_of([bits([*header, 0, 0]) + [0] * (head // 4 * len(keys)) for header in headers])

    def lane(t: int) -> None:
        zero, scale = headers[keys[t]]
        codes = bytes(int(min(x * scale + zero, 255)) for x in new[t * head:(t + 1) * head])
        first = start_of(table, keys[t]) + header_words + positions[t] * head // 4
        table[first:first + head // 4] = array("I", codes)

    return Case([table, keys, positions, bits(new)], lane, has_table=True)


# The compiler was tuned on these.
APPLICATIONS: dict[str, Callable[[Words], Case]] = {
    "material-shading": material_shading,
    "vertex-skinning": vertex_skinning,
    "paged-attention": paged_attention,
    "embedding-bag": embedding_bag,
    "expert-mixture": expert_mixture,
}
# These were written afterwards.
LATER_APPLICATIONS: dict[str, Callable[[Words], Case]] = {
    "sprite-filtering": sprite_filtering,
    "visibility-resolve": visibility_resolve,
    "particle-step": particle_step,
    "low-rank-adapter": low_rank_adapter,
    "cache-append": cache_append,
}
