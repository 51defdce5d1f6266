"""Static statistics of AMDGPU code, read from the compiler's assembly and warnings."""

import re
from dataclasses import dataclass

from .system import Error

WAITS_AND_NO_OPS = ("s_waitcnt", "s_wait_", "s_nop", "s_delay_alu", "s_clause")


@dataclass
class Function:
    instructions: int
    vgprs: int  # Accumulation registers included.
    scratch: int  # Bytes for each lane.
    occupancy: int | None  # Waves for each SIMD; only kernels have one.
    code_bytes: int
    sgprs: int = 0
    waterfalls: int = 0


def count_instructions(assembly: str) -> int:
    """Waits and no-ops do not count, and a dual-issue pair counts as two."""
    names = re.findall(r"(?:^\t| :: )([a-z]\w*)", assembly, re.MULTILINE)
    return sum(not name.startswith(WAITS_AND_NO_OPS) for name in names)


def _vgprs(operands: str) -> set[int]:
    ranges = re.findall(r"\bv\[?(\d+)(?::(\d+))?", operands)
    return {number for low, high in ranges for number in range(int(low), int(high or low) + 1)}


def _keeps_lanes_like_the_first(block: str) -> bool:
    read: set[int] = set()
    compared = False
    for name, operands in re.findall(r"^\t([a-z]\w*) ([^;\n]*)", block, re.MULTILINE):
        if name.startswith("v_readfirstlane"):
            read |= _vgprs(operands)
        elif re.match(r"v_cmpx?_eq_u", name) and read & _vgprs(operands):
            compared = True
        if compared and name.startswith(("v_cmpx", "s_and_saveexec")):
            return True
    return False


def count_waterfalls(assembly: str) -> int:
    """Loops that start by narrowing exec to the lanes that agree with the first, from any LLVM."""
    blocks = re.split(r"^(?:\.LBB\w+|; %bb\.\d+):", assembly, flags=re.MULTILINE)
    return sum("Loop Header" in block and _keeps_lanes_like_the_first(block) for block in blocks)


def _figure(name: str, text: str, *labels: str) -> int:
    for label in labels:
        if match := re.search(rf"^; {label}(?::| =) (\d+)$", text, re.MULTILINE):
            return int(match[1])
    raise Error(f"the assembly of {name} has no number for {labels[0]}")


def functions_in(assembly: str) -> dict[str, Function]:
    parts = re.split(r"^\t\.type\t(.+),@function$", assembly, flags=re.MULTILINE)
    return {
        name: Function(
            instructions=count_instructions(text),
            vgprs=_figure(name, text, "TotalNumVgprs", "NumVgprs"),
            scratch=_figure(name, text, "ScratchSize"),
            occupancy=_figure(name, text, "Occupancy") if "; Kernel info:" in text else None,
            code_bytes=_figure(name, text, "codeLenInByte"),
            sgprs=_figure(name, text, "TotalNumSgprs", "NumSgprs"),
            waterfalls=count_waterfalls(text),
        )
        for name, text in zip(parts[1::2], parts[2::2])
        if "\n.Lfunc_end" in text  # Not an alias.
    }


def fallbacks_in(diagnostics: str) -> list[str]:
    return re.findall(r"Instruction selection used fallback path for (\S+)", diagnostics)
