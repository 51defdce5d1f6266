"""Runs arithmetic on awkward values, and compares the results with LLVM's constant folder.

usage: against_folding.py PROCESSOR FOLDER [LLC-FLAG]...

Stock compiles the kernels, so a difference points at the simulator. Each operation runs on values
in vector registers, on uniform values, and on pairs, which brings out the packed instructions.
"""

import itertools
import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cascade import toolchain
from cascade.paths import BIN, STOCK_BIN
from cascade.system import run, run_main

COUNT = 512
FRACTION_BITS = {"half": 10, "bfloat": 7, "float": 23, "double": 52}
FLOAT_BITS = {"half": 16, "bfloat": 16, "float": 32, "double": 64}
INTEGERS = ["i8", "i16", "i32", "i64"]


class Operation(NamedTuple):
    """In the text, {T} and {R} are the types of the operands %a, %b, %c and of the result %r."""

    text: str
    operand: str
    result: str


def width(kind: str) -> int:
    return FLOAT_BITS.get(kind) or int(kind[1:])


def call(name: str, count: int, extra: str = "") -> str:
    operands = ", ".join(f"{{T}} %{letter}" for letter in "abc"[:count])
    return f"%r = call {{R}} @llvm.{name}({operands}{extra})"


def compare(instruction: str) -> str:
    return f"%t = {instruction} {{T}} %a, %b\n%r = select {{B}} %t, {{T}} %a, {{T}} %c"


def integer_operations(kind: str) -> Iterator[str]:
    yield from (f"%r = {name} {{T}} %a, %b" for name in "add sub mul and or xor".split())
    for name in "shl", "lshr", "ashr":
        yield f"%t = and {{T}} %b, {{{width(kind) - 1}}}\n%r = {name} {{T}} %a, %t"
    for name in "udiv", "urem", "sdiv", "srem":
        yield f"%u = and {{T}} %b, {{-3}}\n%t = or {{T}} %u, {{1}}\n%r = {name} {{T}} %a, %t"
    yield from (call(name, 2) for name in "smin smax umin umax".split())
    yield from (call(f"{name}.sat", 2) for name in "sadd ssub uadd usub".split())
    yield from (call(name, 1, ", i1 false") for name in ("abs", "ctlz", "cttz"))
    yield from (call(name, 1) for name in ["ctpop", "bitreverse", *["bswap"] * (kind != "i8")])
    yield from (call(name, 3) for name in ("fshl", "fshr"))
    yield from (compare(f"icmp {name}") for name in "eq ne slt sge ule ugt".split())
    yield "%t = mul {T} %a, %b\n%r = add {T} %t, %c"


def float_operations(kind: str) -> Iterator[str]:
    yield from (f"%r = {name} {{T}} %a, %b" for name in "fadd fsub fmul fdiv".split())
    yield from (compare(f"fcmp {name}") for name in "oeq one olt ole ord ugt uge une uno".split())
    if kind == "bfloat":  # The folder knows few intrinsics of this type.
        return
    yield "%t = fneg {T} %a\n%u = call {T} @llvm.fabs({T} %b)\n%r = fmul {T} %t, %u"
    yield from (call(name, 1) for name in "floor ceil trunc roundeven round".split())
    yield from (call(name, 2) for name in "minimum maximum minimumnum maximumnum copysign".split())
    yield call("fma", 3)
    test = "%t = call {{B}} @llvm.is.fpclass({{T}} %a, i32 {})\n"
    for classes in 0x90, 0x261, 0x10E:
        yield test.format(classes) + "%r = select {B} %t, {T} %b, {T} %c"
    # The folder takes only the roots of positive numbers.
    positive = test.format(0x180) + "%u = select {B} %t, {T} %a, {T} zeroinitializer\n"
    yield positive + "%r = call {R} @llvm.sqrt({T} %u)"


def operations() -> Iterator[Operation]:
    for kind in INTEGERS:
        yield from (Operation(text, kind, kind) for text in integer_operations(kind))
    for kind in FLOAT_BITS:
        yield from (Operation(text, kind, kind) for text in float_operations(kind))
    for source, result in itertools.permutations(FLOAT_BITS, 2):
        if width(source) != width(result):
            cast = "fpext" if width(source) < width(result) else "fptrunc"
            yield Operation(f"%r = {cast} {{T}} %a to {{R}}", source, result)
    for integer, real in itertools.product(INTEGERS, ["half", "float", "double"]):
        for sign in "su":
            yield Operation(f"%r = {sign}itofp {{T}} %a to {{R}}", integer, real)
            yield Operation(call(f"fpto{sign}i.sat", 1), real, integer)


def awkward_value(kind: str, chooser: random.Random) -> int:
    def bits(count: int) -> int:
        top, bit = (1 << count) - 1, 1 << chooser.randrange(count)
        noise = chooser.getrandbits(count)
        choices = [0, 1, top, top // 2, top // 2 + 1, bit, bit - 1, noise % bit, noise, noise]
        return chooser.choice(choices)

    if kind in INTEGERS:
        return bits(width(kind))
    fraction = FRACTION_BITS[kind]
    exponent_bits = width(kind) - 1 - fraction
    near_one = (1 << (exponent_bits - 1)) + chooser.randrange(-4, 12)
    exponent = chooser.choice([near_one, bits(exponent_bits), bits(exponent_bits)])
    return (chooser.getrandbits(1) << exponent_bits | exponent) << fraction | bits(fraction)


def shaped(kind: str, lanes: int) -> str:
    return kind if lanes == 1 else f"<{lanes} x {kind}>"


def instantiate(op: Operation, lanes: int) -> str:
    constant = r"\1" if lanes == 1 else rf"splat ({op.operand} \1)"
    return re.sub(r"\{(-?\d+)\}", constant, op.text).format(
        T=shaped(op.operand, lanes), R=shaped(op.result, lanes), B=shaped("i1", lanes)
    )


def fold(ops: list[Operation], inputs: dict[str, list[int]]) -> list[list[int]]:
    module = ""
    for index, op in enumerate(ops):
        given, result = (shaped(f"i{width(kind)}", COUNT) for kind in (op.operand, op.result))
        module += f"define {result} @f{index}() {{\n"
        for position, name in enumerate("abc"):
            if f"%{name}" in op.text:
                values = inputs[op.operand][position * COUNT:(position + 1) * COUNT]
                vector = ", ".join(f"i{width(op.operand)} {value}" for value in values)
                module += f"%{name} = bitcast {given} <{vector}> to {shaped(op.operand, COUNT)}\n"
        module += f"{instantiate(op, COUNT)}\n"
        module += f"%bits = bitcast {shaped(op.result, COUNT)} %r to {result}\n"
        module += f"ret {result} %bits\n}}\n"
    folded = run(STOCK_BIN / "opt", "-S", "-passes=instsimplify", stdin=module)
    lines = re.findall(r"ret <[^>]*> (.*)", folded)
    return [[int(value) for value in re.findall(r"i\d+ (-?\d+)", line)] for line in lines]


# The forms of a kernel: its lanes, and the intrinsic that gives its index.
FORMS = {"vector": (1, "workitem"), "pair": (2, "workitem"), "uniform": (1, "workgroup")}


def kernel(name: str, op: Operation, form: str, row: int) -> str:
    """Each row of the output has COUNT slots of 8 bytes; each type has an input of its own."""
    lanes, index = FORMS[form]
    given, result = shaped(op.operand, lanes), shaped(op.result, lanes)
    inputs = "".join(f", ptr addrspace(4) %{kind}" for kind in [*INTEGERS, *FLOAT_BITS])
    text = f"define amdgpu_kernel void @{name}(ptr addrspace(1) %out{inputs}) {{\n"
    text += f"%id = call i32 @llvm.amdgcn.{index}.id.x()\n"
    for position, operand in enumerate("abc"):
        array = f"[{COUNT // lanes} x {given}]"
        text += f"%p{operand} = getelementptr {array}, ptr addrspace(4) %{op.operand}, "
        text += f"i32 {position}, i32 %id\n"
        text += f"%{operand} = load {given}, ptr addrspace(4) %p{operand}\n"
    text += f"{instantiate(op, lanes)}\n"
    text += f"%row = getelementptr [{COUNT} x i64], ptr addrspace(1) %out, i32 {row}\n"
    text += f"%slot = getelementptr {result}, ptr addrspace(1) %row, i32 %id\n"
    return text + f"store {result} %r, ptr addrspace(1) %slot\nret void\n}}\n"


def simulate(ops: list[Operation], form: str, buffers: list[str], folder: Path) -> bytes:
    processor, flags = sys.argv[1], sys.argv[3:]
    module = "".join(kernel(f"k{row}", op, form, row) for row, op in enumerate(ops))
    run(*toolchain.llc(processor, stock=True), *flags, "-o", folder / "k.o", stdin=module)
    toolchain.link(folder / "k.o", folder / "k.hsaco")
    grid = COUNT // FORMS[form][0]
    output = run(
        BIN / "amdgpu-sim", folder / "k.hsaco", *(f"--kernel=k{row}" for row in range(len(ops))),
        f"--grid={grid}", f"--block={1 if form == 'uniform' else grid}",
        f"u64[{len(ops) * COUNT}]", *buffers,
    )
    return b"".join(int(word).to_bytes(8, "little") for word in output.split("\n")[0].split()[1:])


def is_nan(kind: str, bits: int) -> bool:
    sign = 1 << (width(kind) - 1)
    return kind in FLOAT_BITS and bits % sign > sign - (1 << FRACTION_BITS[kind])


def main() -> int:
    folder = Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    chooser = random.Random(0)
    inputs = {
        kind: [awkward_value(kind, chooser) for _ in range(3 * COUNT)]
        for kind in [*INTEGERS, *FLOAT_BITS]
    }
    buffers = [f"u{width(kind)}[]={','.join(map(str, inputs[kind]))}" for kind in inputs]
    ops = list(operations())
    expected = fold(ops, inputs)
    wrong = 0
    for form in FORMS:
        output = simulate(ops, form, buffers, folder)
        for row, (op, values) in enumerate(zip(ops, expected, strict=True)):
            size = width(op.result) // 8
            if len(values) != COUNT:
                raise ValueError(f"{op} was not folded")
            for index, value in enumerate(values):
                start = row * COUNT * 8 + index * size
                found = int.from_bytes(output[start:start + size], "little")
                wanted = value % (1 << 8 * size)
                if found != wanted and not (is_nan(op.result, found) and is_nan(op.result, wanted)):
                    given = " ".join(map(hex, inputs[op.operand][index::COUNT]))
                    print(f"{form} {op}: {given} gives {found:#x}, not {wanted:#x}")
                    wrong += 1
                    break
    print(f"{len(ops) * len(FORMS)} kernels, {wrong} wrong")
    return wrong != 0


if __name__ == "__main__":
    run_main(main)
