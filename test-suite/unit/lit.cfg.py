# Runs every GoogleTest program build/bin/*-unittests.
import os
import site

import lit.formats

site.addsitedir(os.path.join(os.path.dirname(__file__), "../../scripts"))
from cascade.lit_config import configure
from cascade.paths import BIN

configure(config, lit_config, __file__)
config.name = "unit"  # lit makes a file name of it.
config.test_source_root = str(BIN)
config.test_format = lit.formats.GoogleTest(".", "-unittests")
