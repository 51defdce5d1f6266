import os
import tempfile
import unittest
from pathlib import Path

from checkout import Checkout, write

from cascade import toolchain
from cascade.paths import BIN, RELEASE, ROOT
from cascade.release import TOOLS, is_behind
from cascade.system import run


class Publishing(Checkout):
    def setUp(self):
        super().setUp()
        self.build = self.root / "build"
        for name in [*TOOLS, "amdgpu-sim", "amdgpu-sim-unittests"]:
            write(self.build / "bin" / name, "plain")
        (self.build / "bin/clang++").symlink_to("clang")
        write(self.build / "lib/header.h", "shared")
        self.publish = self.call("release", "release.publish()")

    def tune(self, text, tools=TOOLS):
        for name in tools:
            (self.build / "tuning/final" / name).unlink(missing_ok=True)
            write(self.build / "tuning/final" / name, text)

    def released(self, path):
        return (self.build / "release" / path).read_text()

    def test_the_layout_is_that_of_the_plain_build(self):
        self.tune("tuned")
        self.succeed(*self.publish)
        self.assertEqual(self.released("bin/clang++"), "tuned")
        self.assertEqual(self.released("bin/amdgpu-sim"), "plain")
        self.assertEqual(self.released("lib/header.h"), "shared")
        self.assertFalse((self.build / "release/bin/amdgpu-sim-unittests").exists())

    def test_only_a_complete_release_appears(self):
        self.tune("first", TOOLS[:-1])
        self.refuse(TOOLS[-1], *self.publish)
        self.assertFalse((self.build / "release").exists())
        self.tune("first")
        self.succeed(*self.publish)
        self.tune("second")
        self.assertEqual(self.released("bin/llc"), "first")
        self.succeed(*self.publish)
        self.assertEqual(self.released("bin/llc"), "second")

    def test_a_newer_plain_build_is_noticed(self):
        self.tune("tuned")
        self.succeed(*self.publish)
        behind = self.call("release", "release.is_behind()")
        self.assertEqual(self.succeed(*behind), "False\n")
        os.utime(self.build / "release", (0, 0))
        self.assertEqual(self.succeed(*behind), "True\n")


@unittest.skipIf(not RELEASE.exists() or is_behind(), "needs scripts/build --release")
class Release(unittest.TestCase):
    def test_the_output_is_that_of_the_plain_build(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for source in "saxpy.cl", "buffers/matmul.hip":
            command = toolchain.clang("gfx1100", ROOT / "amdgpu-extras/examples" / source)
            run(BIN / "clang", *command[1:], "-O3", "-o", folder / "plain")
            run(RELEASE / "bin/clang", *command[1:], "-O3", "-o", folder / "release")
            self.assertEqual((folder / "plain").read_bytes(), (folder / "release").read_bytes())
