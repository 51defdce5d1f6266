"""What every lit.cfg.py shares."""

import os
import shlex
import sys
from pathlib import Path
from typing import Any

import lit.formats

from .paths import BIN, BUILD, DEVICE_LIBS, ROOT, STOCK_BIN
from .system import run

# Some tests download a Debian package.
PASSED_VARIABLES = ["HOME", "APT_CONFIG", "http_proxy", "https_proxy", "no_proxy"]
TIMEOUT_SECONDS = 900


def _command(*words: str | Path) -> str:
    return shlex.join(map(str, words))


def add_llc_features(config: Any) -> None:
    """The features that depend on how llc was built, under upstream's names."""
    version = run(BIN / "llc", "--version")
    features = {"asserts": "with assertions", "x86-registered-target": "x86-64"}
    config.available_features |= {name for name, text in features.items() if text in version}


def configure(config: Any, lit_config: Any, config_file: str) -> None:
    """Set up the suite that is named after the folder of `config_file`."""
    folder = Path(config_file).resolve().parent
    config.name = str(folder.relative_to(ROOT))
    config.test_source_root = str(folder)
    config.test_exec_root = str(BUILD / "test" / config.name)
    os.makedirs(config.test_exec_root, exist_ok=True)
    config.test_format = lit.formats.ShTest()
    config.suffixes = {".ll", ".mir", ".s", ".cl", ".hip", ".test"}
    config.excludes = {"Inputs", "__pycache__"}

    config.environment |= {key: os.environ[key] for key in PASSED_VARIABLES if key in os.environ}
    config.environment["PATH"] = os.pathsep.join([str(BIN), str(STOCK_BIN), os.environ["PATH"]])
    config.environment["CASCADE_BIN"] = str(BIN)
    config.environment["PYTHONPATH"] = str(ROOT / "scripts")

    if "all" in lit_config.params:
        config.available_features.add("all")
    elif lit_config.maxIndividualTestTimeIsSupported[0]:
        lit_config.maxIndividualTestTime = TIMEOUT_SECONDS
    if DEVICE_LIBS.exists():
        config.available_features.add("device-libs")

    config.substitutions += [
        (r"%stock_clang\b", _command(STOCK_BIN / "clang")),
        (r"%stock_llc\b", _command(STOCK_BIN / "llc")),
        (r"%device_libs\b", _command(DEVICE_LIBS)),
        (r"%python\b", _command(sys.executable)),
        (r"%run\b", _command(sys.executable, "-m", "cascade.execute")),
    ]
    # lit substitutes its own paths unquoted.
    if " " in str(ROOT):
        config.substitutions += [(rf"%{letter}\b", f"'%{letter}'") for letter in "sStp"]
