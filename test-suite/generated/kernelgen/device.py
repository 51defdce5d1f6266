"""Compiles, links and simulates a module."""

import array
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

from cascade.paths import STOCK_BIN
from cascade.toolchain import STRICT_LLC, TRIPLE

from . import failures, host, launch, program, tools
from .program import Kernel
from .variants import Processor, Variant

# Far more than any generated kernel needs, and far cheaper to reach than the default.
MAX_INSTRUCTIONS = 5_000_000

_KERNEL = re.compile(r"^define amdgpu_kernel void @(\w+)", re.MULTILINE)


@dataclass(frozen=True)
class Toolchain:
    llc: Path
    llc_flags: tuple[str, ...]
    simulator: Path


@dataclass(frozen=True)
class Device:
    toolchain: Toolchain
    processor: Processor
    variant: Variant

    def module(self, kernels: list[Kernel]) -> str:
        return program.module(kernels, launch.slice_bytes(self.variant.block),
                              self.processor.buffer_flags)

    def llc_command(self) -> list[str]:
        """A flag given by the user replaces ours, since llc takes most only once."""
        def name(flag: str) -> str:
            return "-O" if flag.startswith("-O") else flag.split("=")[0]

        given = self.toolchain.llc_flags
        ours = [f"-mtriple={TRIPLE}", *self.variant.flags(self.processor), *STRICT_LLC]
        replaced = set(map(name, given)) - {"-mattr"}
        return [str(self.toolchain.llc), *(flag for flag in ours if name(flag) not in replaced),
                *given]

    def simulator_command(self, code: Path, module: str) -> list[str]:
        kernels = _KERNEL.findall(module)
        block = self.variant.block
        size = launch.FIRST_SLICE + len(kernels) * launch.slice_bytes(block)
        return [str(self.toolchain.simulator), str(code),
                *(word for name in kernels for word in ("--kernel", name)),
                "--grid", str(block * launch.WORKGROUPS), "--block", str(block),
                "--max-instructions", str(MAX_INSTRUCTIONS),
                f"u64[{size // 8}]", *[f"u8[]=@{host.input_file()}"] * 2,
                *(f"{'f' if value.type.is_float else 'i'}{value.type.bits}={number}"
                  for value, number in launch.SCALARS)]

    def compile(self, module: str) -> bytes:
        try:
            return tools.run([*self.llc_command(), "-filetype=obj", "-o", "-"], module.encode())
        except tools.Failed as error:
            raise failures.of_compiler(str(error)) from None

    def run(self, module: str) -> bytes:
        """The slices of all kernels in the module."""
        with tempfile.TemporaryDirectory() as folder:
            compiled, code = Path(folder, "kernels.o"), Path(folder, "kernels.hsaco")
            compiled.write_bytes(self.compile(module))
            kind = failures.LINKER
            try:
                tools.run([STOCK_BIN / "ld.lld", "-shared", "--no-undefined",
                           "--threads=1", compiled, "-o", code])
                kind = failures.SIMULATOR
                printed = tools.run(self.simulator_command(code, module))
                if "addrspace(7)" in module and printed != tools.run(
                        [*self.simulator_command(code, module), "--soffset=unchecked"]):
                    raise tools.Failed("the output depends on whether soffset is checked")
            except tools.Failed as error:
                raise failures.of_tool(kind, str(error)) from None
        words = printed[:printed.index(b"\n")].split()[1 + launch.FIRST_SLICE // 8:]
        return array.array("Q", map(int, words)).tobytes()
