import os
import re
import site
import sys
from pathlib import Path

site.addsitedir(os.path.join(os.path.dirname(__file__), "../../scripts"))
from cascade.lit_commands import Commands
from cascade.lit_config import configure

configure(config, lit_config, __file__)

commands = {
    f"{file.stem}.{case}": [sys.executable, "-m", "unittest", file.stem, "-k", f"*.{case}"]
    for file in sorted(Path(config.test_source_root).glob("test_*.py"))
    for case in re.findall(r"def (test_\w+)", file.read_text())
}
config.test_format = Commands(commands)
