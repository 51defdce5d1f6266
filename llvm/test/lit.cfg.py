import os
import site

site.addsitedir(os.path.join(os.path.dirname(__file__), "../../scripts"))
from cascade.lit_config import add_llc_features, configure

configure(config, lit_config, __file__)
add_llc_features(config)
