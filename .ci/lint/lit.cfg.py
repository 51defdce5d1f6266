# The linters, as one test each: scripts/test --lint
import os
import site

site.addsitedir(os.path.join(os.path.dirname(__file__), "../../scripts"))
from cascade import lint
from cascade.lit_commands import Commands
from cascade.lit_config import configure

configure(config, lit_config, __file__)
config.test_format = Commands(lint.commands())
