"""One side of a comparison: a clang or an llc, with its flags."""

import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import installation
import late_figures
from cascade import code_stats, toolchain
from cascade.measure import Measurement, measure_run
from cascade.system import Argument, Error, run

IR = [".ll", ".bc"]
HIP = [".hip", ".cpp", ".cc", ".cu"]
SUFFIXES = [".cl", ".clcpp", *HIP, *IR]


@dataclass
class Compiler:
    program: Path
    version: str
    flags: list[str]
    processor: str

    @property
    def is_llc(self) -> bool:
        return "clang" not in self.version

    def __str__(self) -> str:
        return shlex.join([self.program.name, *self.flags])

    def check_source(self, source: Path) -> None:
        if not source.is_file():
            raise Error(f"{source} is not a file" if source.exists() else f"there is no {source}")
        if source.suffix not in SUFFIXES:
            raise Error(f"the name of {source} must end in one of {' '.join(SUFFIXES)}")
        if self.is_llc and source.suffix not in IR:
            raise Error(f"{self.program} takes only LLVM IR: compare two clangs on {source}")

    def command(self, source: Path, assembly: bool) -> list[Argument]:
        """All but the input and the output."""
        if self.is_llc:
            target = [f"-mtriple={toolchain.TRIPLE}", f"-mcpu={self.processor}"]
            return [self.program, *target, *self.flags, f"-filetype={'asm' if assembly else 'obj'}"]
        hip = source.suffix in HIP
        command: list[Argument] = [self.program, *toolchain.device_code_only(self.processor, hip)]
        # Both sides get our device libraries, so that only the compilers differ.
        resources = installation.resource_folder()
        if (libraries := resources / "lib" / "amdgcn" / "bitcode").exists():
            command.append(f"--rocm-device-lib-path={libraries}")
        if hip:
            command += ["-x", "hip", "-include", resources / "include" / "__clang_hip5_compat.h"]
        if assembly:
            return [*command, *self.flags, "-S", "-fverbose-asm"]
        return [*command, *self.flags, "-c", *(["-fhip-emit-relocatable"] if hip else [])]

    def measure_code(self, source: Path) -> Measurement:
        command = [*self.command(source, assembly=True), source, "-o", "-"]
        result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
        try:
            if result.returncode:
                raise Error(result.stderr.strip() or f"status {result.returncode}")
            if ".amdgcn_target" not in result.stdout:
                raise Error("it wrote no assembly for amdhsa; leave out -flto and -fgpu-rdc")
            functions = code_stats.functions_in(late_figures.resolve(result.stdout))
        except Error as error:
            return Measurement(error=str(error))
        return Measurement(functions, code_stats.fallbacks_in(result.stderr))


def _identify(name: Argument, flags: list[str], processor: str) -> Compiler:
    program = shutil.which(name)
    if not program:
        raise Error(f"cannot find the compiler {name}")
    lines = run(program, "--version").splitlines()
    versions = [line.strip() for line in lines if "clang version" in line or "LLVM version" in line]
    if not versions:
        raise Error(f"{name} is neither a clang nor an llc")
    compiler = Compiler(Path(program).absolute(), versions[0], flags, processor)
    # llc refuses a second level.
    if not any(flag.startswith("-O") for flag in flags):
        compiler.flags = ["-O2", *flags]
    return compiler


def choose(sides: list[tuple[str | None, list[str]]], processor: str) -> list[Compiler]:
    """A side that names no program gets Cascade's, of the same kind as the other side's."""
    named = [_identify(name, flags, processor) if name else None for name, flags in sides]
    ours = "llc" if any(compiler and compiler.is_llc for compiler in named) else "clang"
    return [
        compiler or _identify(installation.tool(ours), flags, processor)
        for compiler, (_, flags) in zip(named, sides)
    ]


def measure(base: Compiler, new: Compiler, source: Path, timings: int) -> dict[str, Measurement]:
    source = source.absolute()  # So that no name reads as an option or a response file.
    sides = {"base": base, "new": new}
    found = {side: compiler.measure_code(source) for side, compiler in sides.items()}
    if not any(measurement.error for measurement in found.values()):
        # In turn, so that a change in the machine's load hits both alike.
        for _ in range(timings):
            for side, compiler in sides.items():
                measure_run([*compiler.command(source, assembly=False), source], found[side])
    return found
