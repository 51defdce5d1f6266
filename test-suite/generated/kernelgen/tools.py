"""Running the programs that the suite drives."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

TIME_LIMIT = 60

# Symbolizing a crash takes longer than compiling a whole batch.
_ENVIRONMENT = {**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"}


class SuiteError(Exception):
    """The suite cannot do its work; this says nothing about the compiler."""


class Failed(Exception):
    """A program ended badly. The argument is what it said."""


def run(command: Sequence[str | Path], stdin: bytes = b"", time_limit: int = TIME_LIMIT) -> bytes:
    try:
        done = subprocess.run(command, input=stdin, capture_output=True, timeout=time_limit,
                              env=_ENVIRONMENT)
    except subprocess.TimeoutExpired:
        raise Failed(f"no result after {time_limit} s") from None
    except OSError as error:
        raise SuiteError(f"cannot run {command[0]}: {error.strerror}") from None
    if done.returncode:
        raise Failed(done.stderr.decode(errors="replace") or f"exit status {done.returncode}")
    return done.stdout
