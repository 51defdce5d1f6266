import os
import site

site.addsitedir(os.path.join(os.path.dirname(__file__), "../../scripts"))
from cascade.lit_config import configure
from cascade.paths import BIN
from cascade.system import run

configure(config, lit_config, __file__)
if "x86-64" in run(BIN / "llc", "--version"):
    config.available_features.add("x86-registered-target")
