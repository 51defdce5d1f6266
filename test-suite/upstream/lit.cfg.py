import os
import site

site.addsitedir(os.path.join(os.path.dirname(__file__), "../../scripts"))
site.addsitedir(os.path.dirname(__file__))
import changed
from cascade.lit_config import add_llc_features, configure
from cascade.system import Error
from runner import UpstreamTests

configure(config, lit_config, __file__)
config.test_source_root = str(changed.TESTS)
try:
    config.test_format = UpstreamTests(changed.read())
except Error as error:
    lit_config.fatal(str(error))
config.suffixes = {".ll", ".mir"}
config.targets = {"AMDGPU"}
config.available_features.add("amdgpu-registered-target")
add_llc_features(config)
