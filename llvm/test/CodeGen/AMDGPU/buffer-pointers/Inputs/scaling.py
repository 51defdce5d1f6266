"""Times the lowering on a function of one size and of eight times that, in several shapes."""

import re
import subprocess
from collections.abc import Callable

from cascade.paths import BIN

SMALL, GROWTH = 500, 8
P = "ptr addrspace(7)"


def neighbours(i: int) -> str:
    return (f"%p{i + 1} = getelementptr inbounds nuw i32, {P} %p{i}, i32 1 "
            f"%v{i} = load i32, {P} %p{i} store i32 %v{i}, {P} %p{i + 1}")


def joins(i: int) -> str:
    return (f"br label %a{i} a{i}: br label %b{i} b{i}: "
            f"%q{i} = phi {P} [%p{i}, %a{i}], [%p{i + 1}, %b{i}] "
            f"%r{i} = getelementptr i32, {P} %q{i}, i32 %n "
            f"%p{i + 1} = select i1 %c, {P} %q{i}, {P} %r{i} store i32 0, {P} %r{i} "
            f"br i1 %c, label %b{i}, label %c{i} c{i}:")


def transfers(i: int) -> str:
    return (f"%p{i + 1} = getelementptr i8, {P} %p{i}, i32 %n "
            f"call void @llvm.memcpy({P} %p{i + 1}, {P} %p{i}, i32 %n, i1 false)")


def pointer_chase(i: int) -> str:
    return f"%p{i + 1} = load {P}, {P} %p{i} store {P} %p{i}, {P} %p{i + 1}"


def seconds(shape: Callable[[int], str], size: int) -> float:
    body = "\n".join(map(shape, range(size)))
    module = f"define void @f({P} %p0, i32 %n, i1 %c) {{\n{body}\nret void\n}}"
    command = [str(BIN / "opt"), "-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx1100", "-time-passes",
               "-passes=amdgpu-lower-buffer-pointers", "-disable-output"]
    report = subprocess.run(command, input=module, text=True, capture_output=True, check=True)
    line = next(line for line in report.stderr.split("\n") if "LowerBufferPointers" in line)
    return float(re.findall(r"([\d.]+) \(", line)[-2])  # User and system time.


def main() -> None:
    for shape in neighbours, joins, transfers, pointer_chase:
        small, large = seconds(shape, SMALL), seconds(shape, SMALL * GROWTH)
        verdict = "linear" if large < 3 * GROWTH * small else "too slow"
        print(f"{shape.__name__}: {verdict}, {large / small:.1f} times {1000 * small:.0f} ms")


if __name__ == "__main__":
    main()
