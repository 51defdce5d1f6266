"""How the kernels in Inputs are compiled: IR by llc, and HIP and OpenCL by clang."""

import functools
import re
import tempfile
from pathlib import Path

from cascade import toolchain
from cascade.paths import STOCK_BIN
from cascade.system import Argument, run

INPUTS = Path(__file__).with_name("Inputs")

# Only the simulator knows where the table is, so this kernel runs first and adds that address to
# one descriptor for each work-item and one 32 entries on. It takes the real kernel's parameters.
RELOCATE = """
define amdgpu_kernel void @relocate({parameters}) {{
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %works = icmp ult i32 %t, 32
  br i1 %works, label %add, label %done
add:
  %base = ptrtoint ptr addrspace(1) %table to i64
  %low = getelementptr <4 x i32>, ptr addrspace(1) %table, i32 %t
  %high = getelementptr <4 x i32>, ptr addrspace(1) %low, i32 32
  atomicrmw add ptr addrspace(1) %low, i64 %base monotonic
  atomicrmw add ptr addrspace(1) %high, i64 %base monotonic
  br label %done
done:
  ret void
}}
"""
RELOCATE_IN_C = """
{kernel} void relocate({parameters}) {{
  unsigned t = __builtin_amdgcn_workitem_id_x();
  for (unsigned i = t; t < 32 && i < 64; i += 32)
    (({space} unsigned long *){table})[2 * i] += (unsigned long){table};
}}
"""


def source_of(name: str) -> Path:
    file, = INPUTS.glob(f"{name}.*")
    return file


def _with_relocation(file: Path) -> str:
    source = file.read_text()
    if file.suffix == ".ll":
        if "%table" not in source:
            return source
        parameters = re.findall(r"amdgpu_kernel void @\w+\(([^{]*)\) \{", source)[0]
        return source + RELOCATE.format(parameters=parameters.replace(" readonly", ""))
    kernel, parameters = re.findall(r"^(.*(?:kernel|__global__)) void \w+\((.*?)\) \{",
                                    source.replace(",\n", ","), re.MULTILINE)[0]
    return source + RELOCATE_IN_C.format(
        kernel=kernel,
        parameters=parameters.replace("const ", ""),
        space="global" if file.suffix == ".cl" else "",
        table=re.findall(r"(\w+),", parameters)[0],
    )


def assembly(name: str, processor: str, wave: int, flags: list[str], stock: bool) -> str:
    """`flags` are llc's. A kernel that has a table is followed by the kernel `relocate`."""
    return _compile(name, processor, wave, tuple(flags), stock)


@functools.cache
def _compile(name: str, processor: str, wave: int, flags: tuple[str, ...], stock: bool) -> str:
    file = source_of(name)
    source = _with_relocation(file)
    if file.suffix == ".ll":
        llc = [*toolchain.llc(processor, stock), "-O3", f"-mattr=+wavefrontsize{wave}", *flags]
        return run(*llc, "-filetype=asm", stdin=source)
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / file.name
        copy.write_text(source)
        wide = ["-mwavefrontsize64"] if wave == 64 else []
        clang = [*toolchain.clang(processor, copy, stock), "-O3", f"-I{INPUTS}", *wide]
        return run(*clang, *toolchain.through_clang(list(flags)), "-S", "-o", "-")


def assemble(code: str, processor: str, wave: int, *options: Argument) -> str:
    target = [f"-triple={toolchain.TRIPLE}", f"-mcpu={processor}", f"-mattr=+wavefrontsize{wave}"]
    return run(STOCK_BIN / "llvm-mc", *target, *options, stdin=code)
