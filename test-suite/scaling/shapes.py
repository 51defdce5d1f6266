#!/usr/bin/env python3
"""Print a module of the given shape and size, to measure how compile time scales."""

import argparse
from collections.abc import Iterable, Iterator

GLOBAL = "ptr addrspace(1)"
FAT = "ptr addrspace(7)"


def big_block(n: int) -> Iterator[str]:
    """n load, multiply, xor and store groups in one basic block."""
    yield "%x0 = add i32 %tid, %n"
    for i in range(n):
        yield f"%a{i} = getelementptr inbounds i32, {GLOBAL} %lane, i32 {i * 67}"
        yield f"%v{i} = load i32, {GLOBAL} %a{i}"
        yield f"%m{i} = mul i32 %v{i}, %x{i}"
        yield f"%x{i + 1} = xor i32 %m{i}, {i + 1}"
        yield f"store i32 %x{i + 1}, {GLOBAL} %a{i}"


def many_blocks(n: int) -> Iterator[str]:
    """n divergent if-then regions in sequence."""
    yield "%x0 = add i32 %tid, %n\nbr label %b0\nb0:"
    for i in range(n):
        yield f"%c{i} = icmp ult i32 %x{i}, {i + 7}"
        yield f"br i1 %c{i}, label %t{i}, label %b{i + 1}\nt{i}:"
        yield f"%v{i} = load volatile i32, {GLOBAL} %lane"
        yield f"br label %b{i + 1}\nb{i + 1}:"
        yield f"%x{i + 1} = phi i32 [%x{i}, %b{i}], [%v{i}, %t{i}]"
    yield f"store i32 %x{n}, {GLOBAL} %lane"


def fat_phis(n: int) -> Iterator[str]:
    """A chain of n fat pointer phis that all share one descriptor."""
    yield f"%p0 = addrspacecast ptr addrspace(8) %rsrc to {FAT}\nbr label %b0\nb0:"
    for i in range(n):
        yield f"%c{i} = icmp ne i32 %n, {i}"
        yield f"br i1 %c{i}, label %t{i}, label %b{i + 1}\nt{i}:"
        yield f"store i32 %tid, {FAT} %p{i}"
        yield f"%q{i} = getelementptr i32, {FAT} %p{i}, i32 %tid"
        yield f"br label %b{i + 1}\nb{i + 1}:"
        yield f"%p{i + 1} = phi {FAT} [%p{i}, %b{i}], [%q{i}, %t{i}]"
    yield f"store i32 0, {FAT} %p{n}"


def waterfalls(n: int) -> Iterator[str]:
    """n loads through one divergent descriptor."""
    yield f"%r = load ptr addrspace(8), {GLOBAL} %lane"
    yield f"%p = addrspacecast ptr addrspace(8) %r to {FAT}\n%x0 = add i32 %tid, %n"
    for i in range(n):
        yield f"%a{i} = getelementptr i32, {FAT} %p, i32 %x{i}"
        yield f"%x{i + 1} = load i32, {FAT} %a{i}"
    yield f"store i32 %x{n}, {GLOBAL} %lane"


def kernel(name: str, body: Iterable[str]) -> Iterator[str]:
    yield f"define amdgpu_kernel void @{name}({GLOBAL} %g, ptr addrspace(8) %rsrc, i32 %n) {{"
    yield "%tid = call i32 @llvm.amdgcn.workitem.id.x()"
    yield f"%lane = getelementptr inbounds <4 x i32>, {GLOBAL} %g, i32 %tid"
    yield from body
    yield "ret void\n}"


BODIES = {body.__name__: body for body in (big_block, many_blocks, fat_phis, waterfalls)}
SHAPES = [*BODIES, "many_functions"]


def module(shape: str, size: int) -> str:
    if shape in BODIES:
        kernels = [kernel("k", BODIES[shape](size))]
    else:
        kernels = [kernel(f"k{i}", big_block(2)) for i in range(size)]
    return "".join(f"{line}\n" for lines in kernels for line in lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shape", choices=SHAPES)
    parser.add_argument("size", type=int)
    options = parser.parse_args()
    if options.size < 0:
        parser.error("the size cannot be negative")
    print(module(options.shape, options.size), end="")


if __name__ == "__main__":
    main()
