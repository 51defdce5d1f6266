"""Static statistics of AMDGPU code, read from llc's assembly and warnings."""

import re
from dataclasses import dataclass

from .system import Error


@dataclass
class Function:
    instructions: int
    vgprs: int  # Accumulation registers included.
    scratch: int  # Bytes for each lane.
    occupancy: int | None  # Waves for each SIMD; only kernels have one.


def _figure(name: str, text: str, *labels: str) -> int:
    for label in labels:
        if match := re.search(rf"^; {label}: (\d+)$", text, re.MULTILINE):
            return int(match[1])
    raise Error(f"the assembly of {name} has no number for {labels[0]}")


def functions_in(assembly: str) -> dict[str, Function]:
    parts = re.split(r"^\t\.type\t(.+),@function$", assembly, flags=re.MULTILINE)
    return {
        name: Function(
            instructions=len(re.findall(r"^\t[a-z]", text, re.MULTILINE)),
            vgprs=_figure(name, text, "TotalNumVgprs", "NumVgprs"),
            scratch=_figure(name, text, "ScratchSize"),
            occupancy=_figure(name, text, "Occupancy") if "; Kernel info:" in text else None,
        )
        for name, text in zip(parts[1::2], parts[2::2])
        if "\n.Lfunc_end" in text  # Not an alias.
    }


def fallbacks_in(diagnostics: str) -> list[str]:
    return re.findall(r"Instruction selection used fallback path for (\S+)", diagnostics)
