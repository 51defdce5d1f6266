"""Times the lowering of buffer pointers alone, on growing functions of several shapes."""

import re
from collections.abc import Callable

from cascade.paths import BIN
from cascade.system import run
from shapes import FAT

# The first fits in the processor's caches, so growth from there overstates the work.
SIZES = (300, 3000, 30000)

# For each shape, the seconds at each size.
Growth = dict[str, list[float]]


def neighbours(i: int) -> str:
    return (f"%p{i + 1} = getelementptr inbounds nuw i32, {FAT} %p{i}, i32 1 "
            f"%v{i} = load i32, {FAT} %p{i} store i32 %v{i}, {FAT} %p{i + 1}")


def joins(i: int) -> str:
    return (f"br label %a{i} a{i}: br label %b{i} b{i}: "
            f"%q{i} = phi {FAT} [%p{i}, %a{i}], [%p{i + 1}, %b{i}] "
            f"%r{i} = getelementptr i32, {FAT} %q{i}, i32 %n "
            f"%p{i + 1} = select i1 %c, {FAT} %q{i}, {FAT} %r{i} store i32 0, {FAT} %r{i} "
            f"br i1 %c, label %b{i}, label %c{i} c{i}:")


def transfers(i: int) -> str:
    return (f"%p{i + 1} = getelementptr i8, {FAT} %p{i}, i32 %n "
            f"call void @llvm.memcpy({FAT} %p{i + 1}, {FAT} %p{i}, i32 %n, i1 false)")


def pointer_chase(i: int) -> str:
    return f"%p{i + 1} = load {FAT}, {FAT} %p{i} store {FAT} %p{i}, {FAT} %p{i + 1}"


SHAPES = [neighbours, joins, transfers, pointer_chase]


def module(shape: Callable[[int], str], size: int) -> str:
    body = "\n".join(map(shape, range(size)))
    return f"define void @f({FAT} %p0, i32 %n, i1 %c) {{\n{body}\nret void\n}}"


def user_and_system_seconds(text: str, processor: str) -> float:
    report = run(
        BIN / "opt", "-mtriple=amdgcn-amd-amdhsa", f"-mcpu={processor}", "-disable-output",
        "-passes=amdgpu-lower-buffer-pointers", "-time-passes", "-info-output-file=-", stdin=text,
    )
    line = next(line for line in report.split("\n") if "LowerBufferPointers" in line)
    return float(re.findall(r"([\d.]+) \(", line)[-2])


def measure(processor: str, pattern: str, repeat: int) -> Growth:
    return {
        shape.__name__: [
            min(user_and_system_seconds(module(shape, size), processor) for _ in range(repeat))
            for size in SIZES
        ]
        for shape in SHAPES
        if re.search(pattern, shape.__name__)
    }


def print_growth(growth: Growth) -> None:
    print(f"{'size':16}" + "".join(f"{size:>9,}" for size in SIZES))
    for shape, times in growth.items():
        each = (1e6 * seconds / size for seconds, size in zip(times, SIZES))
        print(f"{shape:16}" + "".join(f"{microseconds:9.1f}" for microseconds in each))
