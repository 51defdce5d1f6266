"""Regenerates the checks of the upstream tests that we change, with upstream's own scripts."""

import shlex
import shutil
import site
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .git import Commit, Files
from .paths import BIN, ROOT, UPSTREAM
from .system import JOBS, Error, read_text, run, say, write_if_changed

UPDATER = UPSTREAM / "llvm" / "utils" / "update_any_test_checks.py"
MESSAGE = """\
[AMDGPU] Regenerate the checks of the tests that this series changes

This is the output of update_any_test_checks.py."""


def _write_tools(folder: Path) -> None:
    """The update scripts do not read lit.local.cfg, which sets this option for the tests."""
    for name in "llc", "opt":
        if not (BIN / name).exists():
            raise Error(f"{BIN / name} does not exist: run scripts/build")
        command = shlex.join([str(BIN / name), "-amdgpu-global-isel-by-default=0"])
        write_if_changed(folder / name, f'#!/bin/sh\nexec {command} "$@"\n')
        (folder / name).chmod(0o755)


def _regenerate(test: Path, tools: Path) -> str | None:
    """The test's new text, or None if the scripts cannot update it."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copy(test, folder))
        try:
            # Python's caches would show as unsaved edits.
            environment = {"PYTHONDONTWRITEBYTECODE": "1"}
            # The scripts do not substitute %t, so some RUN lines write a file of that name.
            run(sys.executable, UPDATER, "--path", tools, copy, env=environment, cwd=copy.parent)
        except Error:
            return None
        text = read_text(copy)
    return None if text == read_text(test) else text


def regenerated_checks() -> Commit:
    site.addsitedir(str(ROOT / "test-suite" / "upstream"))
    import changed

    tests = [changed.TESTS / name for name in sorted(changed.read())]
    say(f"Regenerating the checks of {len(tests)} tests")
    with tempfile.TemporaryDirectory() as tools, ThreadPoolExecutor(JOBS) as pool:
        _write_tools(Path(tools))
        texts = list(pool.map(lambda test: _regenerate(test, Path(tools)), tests))
    files: Files = {}
    for test, text in zip(tests, texts):
        path = str(test.relative_to(UPSTREAM))
        if text is None:
            say(f"Edit by hand: {path}")
        else:
            files[path] = text
    return Commit(MESSAGE, files)
