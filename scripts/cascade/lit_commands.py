"""A lit test format in which each test is one command that must succeed."""

import subprocess
from collections.abc import Iterator
from typing import Any

import lit.formats
import lit.Test


class Commands(lit.formats.TestFormat):  # type: ignore[misc]
    def __init__(self, commands: dict[str, list[str]]) -> None:
        self.commands = commands

    def getTestsInDirectory(
        self, suite: Any, path: tuple[str, ...], lit_config: Any, config: Any
    ) -> Iterator[Any]:
        if not path:
            yield from (lit.Test.Test(suite, (name,), config) for name in self.commands)

    def execute(self, test: Any, lit_config: Any) -> Any:
        result = subprocess.run(
            self.commands[test.path_in_suite[0]],
            cwd=test.suite.source_root,
            env=test.config.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        )
        return lit.Test.Result(lit.Test.FAIL if result.returncode else lit.Test.PASS, result.stdout)
