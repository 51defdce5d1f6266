"""Rewrites our lit tests for upstream's lit configuration, which lacks our substitutions."""

import re
from pathlib import Path, PurePosixPath
from types import SimpleNamespace

from .paths import ROOT

CONFIGURATION = ("lit.cfg.py", "lit.local.cfg")
# These check the quick build itself.
LEFT_OUT = ["clang/test/Driver/version.test"]
# No configuration of upstream's has this feature, so lit reports the test as unsupported.
FEATURE = "cascade-tools"
OUR_TOOLS = r"%(run|stock_\w+|device_libs)\b|amdgpu-sim"

DIRECTIVE = re.compile(r"^(.*?)\b(?:RUN|(?:RE)?DEFINE):(?:.*\\\n)*.*", re.MULTILINE)
WORD = r"(?<=\s){}(?=\s)"
# Upstream's AMDGPU tests run with SelectionDAG as the default, and ours with GlobalISel.
LLC_WITHOUT = WORD.format("llc") + r"(?![^|]*\s-global-isel{})"
REWRITES = {
    "llvm": [
        (LLC_WITHOUT.format(""), "llc -global-isel-abort=2"),
        (LLC_WITHOUT.format(r"[=\s]"), "llc -global-isel"),
    ],
    "clang": [(WORD.format(r"clang\+\+"), "%clangxx"), (WORD.format("clang"), "%clang")],
}
REQUIRED: dict[str, list[str]] = {"llvm": [], "clang": ["amdgpu-registered-target", "lld"]}


def _substitutions(test: PurePosixPath, files: dict[str, str]) -> list[tuple[str, str]]:
    """Those that the local configurations above the test define."""
    config = SimpleNamespace(substitutions=[])
    for folder in reversed(test.parents):
        path = f"{folder}/lit.local.cfg"
        exec(files.get(path, ""), {"config": config, "__file__": str(ROOT / path)})
    return list(config.substitutions)


def _needs_our_tools(command: str, files: dict[str, str]) -> bool:
    scripts = [Path(path).name for path, text in files.items() if "from cascade" in text]
    return bool(re.search(OUR_TOOLS, command)) or any(name in command for name in scripts)


def _portable(test: PurePosixPath, files: dict[str, str]) -> str:
    text, project = files[str(test)], test.parts[0]
    first = DIRECTIVE.search(text)
    if not first or test.suffix == ".py":
        return text
    rewrites = [*_substitutions(test, files), *REWRITES[project]]

    def rewrite(directive: re.Match[str]) -> str:
        command = directive[0]
        for pattern, replacement in rewrites:
            command = re.sub(pattern, replacement, command)
        return command

    features = REQUIRED[project]
    if any(_needs_our_tools(rewrite(line), files) for line in DIRECTIVE.finditer(text)):
        features = [FEATURE]
    else:
        text = DIRECTIVE.sub(rewrite, text)
    requires = f"{first[1]}REQUIRES: {', '.join(features)}\n" if features else ""
    return text[:first.start()] + requires + text[first.start():]


def portable_tests(files: dict[str, str]) -> dict[str, str]:
    paths = (PurePosixPath(path) for path in files if path not in LEFT_OUT)
    return {str(path): _portable(path, files) for path in paths if path.name not in CONFIGURATION}
