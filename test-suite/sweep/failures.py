"""Finds out which functions of a module llc does not compile cleanly, and why."""

import collections
import os
import re
import resource
import signal
import subprocess
from collections.abc import Callable, Sequence

from cascade.system import Argument

MEMORY_LIMIT_BYTES = 2 << 30
GLOBAL_ISEL = ["-global-isel", "-global-isel-abort=2"]
SELECTION_DAG = ["-global-isel=0"]

# The text of a module that defines the named functions.
Source = Callable[[Sequence[str]], str]
# The cause of each failure, by function.
Failures = dict[str, str]


def _limit_resources(cpu_seconds: int) -> None:
    """On SIGXCPU llc dumps its stack, which names the function that hangs."""
    resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds + 1))
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_LIMIT_BYTES, MEMORY_LIMIT_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _fallback_cause(message: str) -> str:
    operation = re.search(r"llvm\.[\w.]+|\bG_\w+|\b[A-Z][A-Z_]{3,}\b(?= [%$])", message)
    return " ".join([message.split(":")[0], *([operation[0]] if operation else [])])


def _diagnosed(stderr: str) -> Failures:
    """The fallbacks and errors that name their function."""
    failures = {}
    for warning in re.split(r"^warning: (?:\S+:\d+:\d+: )?", stderr, flags=re.M):
        if match := re.search(r"\(in function: (.*)\)$", warning, re.M):
            failures[match[1]] = _fallback_cause(warning[: match.start()])
    for name in re.findall(r"used fallback path for (.*)", stderr):
        failures.setdefault(name, "fallback")
    for name, message in re.findall(r"error: .*in function (\S+) .*\): (.*)", stderr):
        failures.setdefault(name, f"error: {message}")
    return failures


def crash_cause(status: int, stderr: str) -> str:
    if match := re.search(r"Assertion `(.*)' failed", stderr):
        return f"assertion: {match[1]}"
    if match := re.search(r"\*\*\* Bad machine code: (.*?) \*\*\*", stderr):
        return f"verifier: {match[1]}"
    if match := re.search(r"LLVM ERROR: ([^:\n]*)", stderr):
        return f"fatal error: {match[1]}"
    if passes := re.findall(r"Running pass '(.*?)'", stderr):
        timed_out = -status in (signal.SIGXCPU, signal.SIGKILL)
        return f"{'timeout' if timed_out else 'crash'}: {passes[-1]}"
    return f"exit status {status}: " + stderr.strip().partition("\n")[0][-80:]


def find_failures(
    command: Sequence[Argument], source: Source, names: Sequence[str], timeout: int
) -> Failures:
    if not names:
        return {}
    process = subprocess.run(
        command,
        input=source(names),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        errors="replace",
        env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"},
        preexec_fn=lambda: _limit_resources(timeout),
    )
    stderr = process.stderr
    failures = {name: cause for name, cause in _diagnosed(stderr).items() if name in names}
    if process.returncode == 0:
        return failures
    cause = crash_cause(process.returncode, stderr)
    if len(names) == 1:
        return failures or {names[0]: cause}

    # Set aside the function that gets the blame; failing that, bisect. A batch can run out of
    # time in an innocent function, so that one is tried again alone.
    blamed = re.findall(r"(?:on function '@|^- function: +)([^'\n]*)", stderr, re.M)
    suspects = [name for name in names if name in blamed and name not in failures]
    rest = [name for name in names if name not in blamed and name not in failures]
    if len(rest) == len(names) or len(suspects) == len(names):
        suspects, rest = list(names[: len(names) // 2]), list(names[len(names) // 2:])
    for group in (suspects, rest):
        failures |= find_failures(command, source, group, timeout)
    return failures


def find_gaps(
    tested: Sequence[Argument],
    baseline: Sequence[Argument],
    source: Source,
    names: Sequence[str],
    timeout: int,
) -> tuple[Failures, Failures]:
    """The failures of `tested` that `baseline` compiles, and those that it does not."""
    failures = find_failures(tested, source, names, timeout)
    excusable = [name for name, cause in failures.items() if not cause.startswith("assertion")]
    shared = find_failures(baseline, source, excusable, timeout)
    return (
        {name: cause for name, cause in failures.items() if name not in shared},
        {name: failures[name] for name in shared},
    )


def print_causes(failures: Failures) -> None:
    by_cause = collections.defaultdict(list)
    for name, cause in failures.items():
        by_cause[cause].append(name)
    for cause, names in sorted(by_cause.items(), key=lambda item: -len(item[1])):
        print(f"{len(names):6}  {cause}  ({', '.join(sorted(names, key=len)[:3])})")
