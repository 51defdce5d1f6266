"""Compares the memory model's code for global pointers and for address spaces 7 and 9."""

import re
import subprocess
import sys
from collections.abc import Iterator

from cascade import toolchain

SCOPES = ["", *(f'syncscope("{name}")' for name in ("agent", "workgroup", "wavefront",
                                                    "agent-one-as"))]
ACCESS = re.compile(r"(?:global|buffer)_(load|store|atomic)")
CACHE_BITS = re.compile(r"\b(?:glc|slc|dlc|sc0|sc1|nt|th:\w+|scope:\w+)\b")
ORDERING = re.compile(r"s_wait(?!_alu)|(?:global|buffer)_(?:wb|inv|gl\d_inv)")


def accesses() -> Iterator[str]:
    for scope in SCOPES:
        for order in "monotonic", "acquire", "seq_cst":
            yield f"%r = load atomic i32, PTR %p {scope} {order}, align 4"
        for order in "monotonic", "release", "seq_cst":
            yield f"store atomic i32 %x, PTR %p {scope} {order}, align 4"
        for order in "monotonic", "acquire", "release", "seq_cst":
            yield f"%r = atomicrmw xchg PTR %p, i32 %x {scope} {order}"
        for order in "monotonic", "acq_rel":
            yield f"atomicrmw xchg PTR %p, i32 %x {scope} {order}"
        for orders in "monotonic monotonic", "release acquire", "monotonic seq_cst":
            yield (f"%c = cmpxchg PTR %p, i32 %x, i32 1 {scope} {orders} "
                   "%r = extractvalue {i32, i1} %c, 0")
    yield "%r = load volatile i32, PTR %p"
    yield "store volatile i32 %x, PTR %p"
    yield "%r = load i32, PTR %p, !nontemporal !{i32 1}"


def function(number: int, access: str, space: int) -> str:
    """Only the global pointer is in vector registers, so that no access needs a loop."""
    pointer = f"ptr addrspace({space})"
    return (f"define i32 @f{number}({pointer} {'inreg' * (space != 1)} %p, i32 %x) {{ "
            f"{access.replace('PTR', pointer)} ret i32 {'%r' if '%r' in access else 0} }}\n")


def essentials(processor: str, space: int) -> list[list[str]]:
    """For each function, its lines that matter, without registers."""
    module = "".join(function(number, access, space) for number, access in enumerate(accesses()))
    command = [*map(str, toolchain.llc(processor)), *toolchain.STRICT_LLC, "-filetype=asm",
               *sys.argv[1:]]
    assembly = subprocess.check_output(command, input=module, text=True)
    found: list[list[str]] = []
    for line in assembly.split("\n"):
        if re.match(r"f\d+:", line):
            found.append([])
        elif access := ACCESS.search(line):
            found[-1].append(" ".join([access[1], *CACHE_BITS.findall(line)]))
        elif ORDERING.search(line):
            found[-1].append(line.strip())
    return found


def main() -> None:
    for processor in toolchain.PROCESSORS:
        expected, agreeing = essentials(processor, 1), 0
        for space in 7, 9:
            for access, wanted, got in zip(accesses(), expected, essentials(processor, space)):
                agreeing += wanted == got
                if wanted != got:
                    print(f"{access} in address space {space}:\n  {got}\n  not {wanted}")
        print(f"{processor}: {agreeing} accesses agree")


if __name__ == "__main__":
    main()
