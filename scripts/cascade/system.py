"""Errors, processes, locks and all-or-nothing output, as every command needs them."""

import fcntl
import glob
import os
import resource
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

Argument = str | Path

JOBS = len(os.sched_getaffinity(0))


class Error(Exception):
    """A failure that the user can act on; shown without a traceback."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run_main(main: Callable[[], int | None]) -> NoReturn:
    name = Path(sys.argv[0]).name
    try:
        sys.exit(main())
    except (Error, OSError) as error:
        sys.exit(f"{name}: error: {error}")
    except KeyboardInterrupt:
        say(f"\n{name}: interrupted; run it again to continue")
        sys.exit(130)


def run(
    *command: Argument,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    stdin: str | None = None,
    show: bool = False,
    success: Container[int] = (0,),
) -> str:
    """Run a command to success and return its output, or with `show` let the user watch it."""
    try:
        result = subprocess.run(
            command,
            cwd=cwd,
            env={**os.environ, **(env or {})},
            input=None if stdin is None else os.fsencode(stdin),
            capture_output=not show,
        )
    except FileNotFoundError as error:
        raise Error(f"cannot run {command[0]}: {error.filename} does not exist") from None
    if result.returncode not in success:
        detail = os.fsdecode(result.stderr or result.stdout or b"").rstrip()
        line = shlex.join(map(str, command))
        raise Error(f"{line} failed with status {result.returncode}\n{detail}".rstrip())
    return os.fsdecode(result.stdout or b"")


def resource_usage(*command: Argument) -> resource.struct_rusage:
    """Run a command to success, discard its output, and return what it alone consumed."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    usage: resource.struct_rusage
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise Error(f"{shlex.join(map(str, command))} failed with status {process.returncode}")
    return usage


@contextmanager
def locked(path: Path) -> Iterator[None]:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            say(f"Waiting for another process to release {path}")
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@contextmanager
def staged(destination: Path) -> Iterator[Path]:
    """Yield a path to create as a file or folder. On success it becomes `destination`."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    for old in destination.parent.glob(f"{glob.escape(destination.name)}.*.*.partial"):
        if not Path("/proc", old.name.split(".")[-3]).exists():  # Its process was killed.
            shutil.rmtree(old, ignore_errors=True)
    prefix = f"{destination.name}.{os.getpid()}."
    folder = Path(tempfile.mkdtemp(".partial", prefix, destination.parent))
    try:
        yield folder / destination.name
        (folder / destination.name).replace(destination)
    finally:
        shutil.rmtree(folder)


def read_text(path: Path) -> str | None:
    """The exact contents, whatever their encoding and line endings, or None if there is no file."""
    return os.fsdecode(path.read_bytes()) if path.exists() else None


def write_if_changed(path: Path, text: str) -> None:
    if read_text(path) != text:
        with staged(path) as partial:
            partial.write_bytes(os.fsencode(text))
            if path.exists():
                shutil.copymode(path, partial)


def positive_int(text: str) -> int:
    """An argparse type."""
    if int(text) < 1:
        raise ValueError(text)
    return int(text)
