import os
import shutil
import tempfile
import unittest
from pathlib import Path

from cascade import debian
from cascade.paths import BIN, DEVICE_LIBS, ROOT
from cascade.system import Error, run


@unittest.skipUnless(DEVICE_LIBS.exists(), "needs the device libraries")
class CMakeExample(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(" with spaces")))
        self.source = self.folder / "source"
        shutil.copytree(ROOT / "amdgpu-extras/examples/cmake", self.source)

    def build(self, name, *settings):
        """Build in a new folder, test, and return what was built."""
        out = self.folder / name
        compiler = f"-DCMAKE_CXX_COMPILER={BIN}/clang++"
        run("cmake", "-S", self.source, "-B", out, "-GNinja", compiler, *settings)
        self.assertNotIn("warning", run("cmake", "--build", out))
        self.assertIn("100% tests passed", run("ctest", "--test-dir", out, "--no-tests=error"))
        return {file.name: file.read_bytes() for file in [out / "sum", *out.glob("*.hsaco")]}

    def test_same_output_from_run_to_run(self):
        first = self.build("first", "-DGPU_TARGETS=gfx942;gfx1201")
        self.assertEqual(len(first), 5)
        self.assertIn(b"amdhsa--gfx1201", first["sum"])
        self.assertTrue(first == self.build("second", "-DGPU_TARGETS=gfx942;gfx1201"))

    def test_ccache(self):
        debian.install(["ccache"])
        os.environ["CCACHE_DIR"] = str(self.folder / "cache")

        def hits_and_misses():
            counts = dict(map(str.split, run("ccache", "--print-stats").splitlines()))
            hits = int(counts["direct_cache_hit"]) + int(counts["preprocessed_cache_hit"])
            return hits, int(counts["cache_miss"])

        launcher = "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache"
        first = self.build("first", launcher)
        self.assertEqual(hits_and_misses(), (0, 2))
        self.assertTrue(first == self.build("second", launcher))
        self.assertEqual(hits_and_misses(), (2, 2))

        # A change that only the device sees must reach both the program and the code object.
        with (self.source / "sum.hpp").open("a") as header:
            header.write("#ifdef __HIP_DEVICE_COMPILE__\n#define atomicAdd atomicSub\n#endif\n")
        out = self.folder / "second"
        run("cmake", "--build", out)
        self.assertTrue((out / "sum").read_bytes() != first["sum"])
        with self.assertRaises(Error):
            run("ctest", "--test-dir", out)
