"""Shrinks a failing kernel with llvm-reduce."""

import re
import sys
import tempfile
from pathlib import Path

from cascade.paths import STOCK_BIN

from . import failures, guards, host, tools
from .device import Device
from .failures import Failure

HOST_TIME_LIMIT = 5  # Reduction makes endless loops.
REDUCTION_TIME_LIMIT = 3600

# None of these changes a signature, an attribute or an alignment, which the launch relies on.
_PASSES = ("simplify-conditionals-true", "simplify-conditionals-false", "unreachable-basic-blocks",
           "instructions", "simplify-cfg", "operands-skip", "functions", "global-variables")


def examine(device: Device, module: str, compile_only: bool = False) -> Failure | None:
    """Raises `tools.Failed` if the module runs but its output is not defined."""
    try:
        if compile_only:
            device.compile(module)
            return None
        actual = device.run(module)
    except Failure as failure:
        return failure
    expected = host.run_guarded(module, device.variant.block, HOST_TIME_LIMIT)
    return None if actual == expected else failures.of_output(module, expected, actual)


def still_fails(device: Device, module: str, kind: str, cause: str) -> bool:
    compile_only = kind in failures.COMPILE_KINDS
    if not compile_only and (guards.mentions_undefined(module) or "amdgpu_kernel" not in module):
        return False
    try:
        failure = examine(device, module, compile_only)
        if not failure or (failure.kind, failure.cause) != (kind, cause):
            return False
        if kind == failures.SIMULATOR:
            host.run_guarded(module, device.variant.block, HOST_TIME_LIMIT)
    except tools.Failed:
        return False
    return True


def _without_dead_code(module: str) -> str:
    return tools.run([STOCK_BIN / "opt", "-S", "-passes=function(adce),globaldce"],
                     module.encode()).decode()


def _with_one_result(module: str, failure: Failure) -> str:
    """Drops the stores of all results but the wrong one: hundreds of llvm-reduce's steps in one."""
    wrong = re.search(r"%result\d+", failure.detail)
    return re.sub(r"  store .* (%result\d+), .*\n",
                  lambda store: store[0] if wrong and store[1] == wrong[0] else "", module)


def reduce(device: Device, module: str, failure: Failure, test_command: list[str]) -> str:
    """`test_command` takes a kind, a cause and a file, and answers as `still_fails` does."""
    shortcut = _without_dead_code(_with_one_result(module, failure))
    if still_fails(device, shortcut, failure.kind, failure.cause):
        module = shortcut
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "kernel.ll")
        path.write_text(module)
        arguments = [*test_command, failure.kind, failure.cause]
        tools.run([STOCK_BIN / "llvm-reduce", f"--test={sys.executable}",
                   *(f"--test-arg={argument}" for argument in arguments),
                   f"--delta-passes={','.join(_PASSES)}", "--max-pass-iterations=2",
                   "--skip-verify-interesting-after-counting-chunks", "--in-place", path],
                  time_limit=REDUCTION_TIME_LIMIT)
        return path.read_text()
