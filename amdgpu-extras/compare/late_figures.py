"""Works out the figures that the assembly gives as expressions.

The registers of a function with an indirect or external call depend on the rest of its module, so
the compiler leaves them, and the occupancy, to the assembler.
"""

import re

from cascade.system import Error, run
from cascade.toolchain import TRIPLE
from installation import tool

LATE = re.compile(r"^(; (?:\w*Num[SV]gprs|ScratchSize|Occupancy): )(?!\d+$)(.+)$", re.MULTILINE)


def resolve(assembly: str) -> str:
    expressions = [expression for _, expression in LATE.findall(assembly)]
    if not expressions:
        return assembly
    target = re.search(r'\.amdgcn_target "[^"]*-(gfx[\w-]+)', assembly)
    if not target:
        raise Error("the assembly does not name its processor")
    lines = re.findall(r"^\t\.set .*", assembly, re.MULTILINE)
    lines += [f".long {expression}" for expression in expressions]
    assembler = ["-cc1as", "-triple", TRIPLE, "-target-cpu", target[1], "-filetype", "asm"]
    folded = run(tool("clang"), *assembler, stdin="\n".join(lines) + "\n")
    values = iter(re.findall(r"^\t\.long\t(.*)", folded, re.MULTILINE))
    return LATE.sub(lambda match: f"{match[1]}{next(values)}", assembly)
