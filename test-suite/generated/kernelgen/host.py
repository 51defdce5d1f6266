"""The expected output of kernels, from running them on the host."""

import functools
import hashlib
import platform
from pathlib import Path

from cascade.paths import BUILD, STOCK_BIN
from cascade.system import staged

from . import guards, host_ir, launch, program, tools
from .program import Kernel

CACHE = BUILD / "generated-kernels"
# With AVX-512, stock miscompiles `ldexp` of vectors.
_LLI_FLAGS = ["-O0", *["-mattr=-avx512f"] * (platform.machine() == "x86_64")]
RUNTIME_SOURCE = Path(__file__).with_name("host_runtime.c")


def digest(*parts: bytes) -> str:
    return hashlib.sha1(b"\0".join(parts)).hexdigest()


def _store(path: Path, contents: bytes) -> None:
    with staged(path) as partial:
        partial.write_bytes(contents)


@functools.cache
def _version() -> str:
    """Of all that decides the output besides the kernel."""
    sources = (RUNTIME_SOURCE, *map(Path, (__file__, host_ir.__file__, launch.__file__)))
    return digest(*(path.read_bytes() for path in sources))


@functools.cache
def input_file() -> Path:
    path = CACHE / _version() / "input.bin"
    if not path.exists():
        _store(path, launch.input_bytes())
    return path


@functools.cache
def _runtime() -> Path:
    path = CACHE / _version() / "runtime.o"
    if not path.exists():
        _store(path, tools.run(
            [STOCK_BIN / "clang", "-O1", "-fPIC", "-c", RUNTIME_SOURCE, "-o", "-"]))
    return path


def run(module: str, block: int, reverse: bool = False,
        time_limit: int = tools.TIME_LIMIT) -> bytes:
    """The slices of all kernels in the module."""
    sizes = (block, launch.WORKGROUPS, launch.FIRST_SLICE, launch.slice_bytes(block))
    return tools.run([STOCK_BIN / "lli", *_LLI_FLAGS, f"--extra-object={_runtime()}", "-",
                      input_file(), *map(str, sizes), *["reversed"] * reverse],
                     host_ir.translate(module).encode(), time_limit)


def run_guarded(module: str, block: int, time_limit: int = tools.TIME_LIMIT) -> bytes:
    """Like `run`, but fails for a module whose output the language does not define."""
    if guards.mentions_undefined(module):
        raise tools.Failed("the module has undef, poison or unreachable")
    guarded = guards.instrument(module)
    output = run(guarded, block, False, time_limit)
    if output != run(guarded, block, True, time_limit):
        raise tools.Failed("the output depends on the order of work-items or on unwritten memory")
    return output


def outputs(kernels: list[Kernel], block: int, guarded: bool = False) -> list[bytes]:
    size = launch.slice_bytes(block)
    module = program.module(kernels, size, buffer_flags=0)
    try:
        output = run_guarded(module, block) if guarded else run(module, block)
    except tools.Failed as error:
        if len(kernels) == 1:
            reason = str(error).split("\n")[0]
            raise tools.SuiteError(f"seed {kernels[0].seed} fails on the host: {reason}") from None
        middle = len(kernels) // 2
        return outputs(kernels[:middle], block, guarded) + outputs(kernels[middle:], block, guarded)
    return launch.slices(output, block)


def digests(kernels: list[Kernel], block: int) -> dict[int, str]:
    """The digest of each seed's output, from the cache where that has it."""
    def entry(kernel: Kernel) -> Path:
        key = digest(kernel.text.encode(), bytes([block]))
        return CACHE / _version() / key[:2] / key[2:]

    missing = [kernel for kernel in kernels if not entry(kernel).exists()]
    for kernel, output in zip(missing, outputs(missing, block) if missing else []):
        _store(entry(kernel), digest(output).encode())
    return {kernel.seed: entry(kernel).read_text() for kernel in kernels}
