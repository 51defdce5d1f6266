"""A lit format that judges each RUN line of an upstream test on its own.

A line that is not listed in changed.txt must pass. A listed one must fail as it is written, and
succeed once its checks are dropped and the machine verifier is on.
"""

import re
from pathlib import Path
from typing import Any

import lit.formats
import lit.Test
from lit import TestRunner

from cascade.toolchain import STRICT_LLC
from changed import XPASS, Changes, Observation, in_order

_COMMAND_START = r"(?<![^\s)|])"
GENERATOR = rf"{_COMMAND_START}(llc|opt)(?=\s)"
LLC = rf"{_COMMAND_START}llc(?=\s)"
CHECKER = rf"{_COMMAND_START}(not\s+)?(FileCheck|diff)(?=\s)"
EXPECTED_ERROR = rf"{_COMMAND_START}not\s+(--crash\s+)?(?=(llc|opt)\s)"
# Stock gives up on these lines, or stops before it would. A clear error is as good.
MAY_REFUSE = r"-global-isel-abort=[02]|not\s+--crash|-stop-after=irtranslator"
STOP_AFTER_BANKS = r"(?<=-stop-after=)(regbankselect|amdgpu-regbank(select|legalize))"
GLOBAL_ISEL = (
    r"-global-isel(=1|=true)?(\s|$)"
    r"|-(run-pass|start-before|start-after|passes)[= ]\S*"
    r"(irtranslator|legaliz|regbank|combiner|instruction-select|global-isel)"
)


def _without_checks(command: str) -> list[str]:
    """The ways in which a changed line may succeed: an error that it expects may be gone."""
    # The line's own flags come later, and so win.
    command = re.sub(LLC, f"llc {' '.join(STRICT_LLC)}", command)
    command = re.sub(CHECKER, "sh -c 'cat >/dev/null'", command)
    command = re.sub(STOP_AFTER_BANKS, "amdgpu-assign-banks", command)
    succeeding = re.sub(EXPECTED_ERROR, "", command)
    variants = [command, succeeding]
    if re.search(MAY_REFUSE, command):
        variants.append(re.sub(LLC, "not llc", succeeding))
    return list(dict.fromkeys(variants))


class UpstreamTests(lit.formats.FileBasedTest):  # type: ignore[misc]
    def __init__(self, listed: Changes) -> None:
        self.listed = listed

    def execute(self, test: Any, lit_config: Any) -> Any:
        script = TestRunner.parseIntegratedTestScript(test)
        if isinstance(script, lit.Test.Result):
            return script
        folder, base = TestRunner.getTempPaths(test)
        Path(folder).mkdir(parents=True, exist_ok=True)
        script = TestRunner.applySubstitutions(
            script, TestRunner.getDefaultSubstitutions(test, folder, base)
        )

        def failure(command: str) -> str | None:
            # The tests assume that SelectionDAG is the default.
            command = re.sub(GENERATOR, r"\1 -amdgpu-global-isel-by-default=0", command)
            out, err, status, _ = TestRunner.executeScriptInternal(
                test, lit_config, base, [command], str(Path(folder).parent)
            )
            return f"{out}{err}" if status else None

        # The output of each line that differs from upstream's expectation, by line number.
        changed: dict[str, str] = {}
        broken: dict[str, str] = {}
        selection_dag = set()
        if test.isExpectedToFail():
            if not any(map(failure, script)):
                changed[XPASS] = "Upstream expects this test to fail.\n"
                test.xfails = []
            script = []
        uses_global_isel = False
        for command in script:
            line = re.findall(r"at line (\d+)", command)[0]
            # A line that only checks a file belongs to the line that wrote it.
            if re.search(GENERATOR, command):
                uses_global_isel = bool(re.search(GLOBAL_ISEL, command))
            if not uses_global_isel:
                selection_dag.add(line)
            if (output := failure(command)) is None:
                continue
            variants = _without_checks(command)
            errors = [error for error in map(failure, variants) if error is not None]
            if len(errors) == len(variants):
                broken[line] = errors[0]
            else:
                changed[line] = output

        result = self._judge(test, changed, broken)
        observation = Observation(set(changed), set(broken), selection_dag & changed.keys())
        for name, lines in observation.to_metrics().items():
            result.addMetric(name, lit.Test.toMetricValue(lines))
        return result

    def _judge(self, test: Any, changed: dict[str, str], broken: dict[str, str]) -> Any:
        listed = self.listed.get("/".join(test.path_in_suite), set())
        problems = [f"Line {n} does not compile cleanly:\n{text}" for n, text in broken.items()]
        problems += [
            f"Changed, and not listed in changed.txt: {line}\n{text}"
            for line, text in changed.items()
            if line not in listed
        ]
        if stale := listed - changed.keys() - broken.keys():
            problems.append(f"Listed in changed.txt, but not changed: {in_order(stale)}\n")
        if test.isExpectedToFail() and not problems:
            return lit.Test.Result(lit.Test.FAIL)  # lit turns this into XFAIL.
        test.xfails = []
        return lit.Test.Result(lit.Test.FAIL if problems else lit.Test.PASS, "\n".join(problems))
