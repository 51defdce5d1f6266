import os
import re
import shlex
import tarfile
import tempfile
import unittest
from pathlib import Path

from cascade import archive, debian, package
from cascade.paths import DEVICE_LIBS, ROOT, STOCK_BIN
from cascade.system import Error, run

MANUAL = (ROOT / "docs/using.md").read_text()


class Package(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(" with spaces")))
        self.top = self.folder / package.name()

    def shell(self, script):
        """As a user with only the package and the system's own programs."""
        path = f"PATH={self.top}/bin:/usr/bin:/bin"
        return run("env", "-i", path, "bash", "-ec", script, cwd=self.top)

    def check_libraries(self):
        programs = [file for file in (self.top / "bin").iterdir() if not file.is_symlink()]
        for library in re.findall(r"lib(?:LLVM|clang)\S* => (.*) \(", run("ldd", *programs)):
            self.assertTrue(library.startswith(str(self.top)), library)
        ours = list(self.top.glob("lib/*.so*"))
        listing = run(STOCK_BIN / "llvm-readelf", "--dynamic", *programs, *ours)
        for name in set(re.findall(r"Shared library: \[(.*)\]", listing)) - {f.name for f in ours}:
            owner = run("dpkg", "--search", f"*-linux-gnu/{name}").partition(":")[0]
            self.assertIn(owner, MANUAL, "the manual must state this need")

    def check_driver(self):
        """No mode may reach for Debian's LLVM."""
        for mode in "", "-fgpu-rdc", "-fgpu-rdc --offload-new-driver", "--emit-static-lib":
            sources = "amdgpu-extras/examples/cmake/*.hip"
            jobs = self.shell(f"clang++ -### --offload-arch=gfx1100 {mode} {sources} 2>&1")
            self.assertNotIn(str(STOCK_BIN.parent), jobs)
            programs = {shlex.split(job)[0] for job in re.findall(r'(?m)^ ".*', jobs)}
            outside = {Path(p).name for p in programs if not p.startswith(str(self.top))}
            self.assertTrue(programs)
            self.assertLessEqual(outside, {"ld"}, mode)

    @unittest.skipUnless(DEVICE_LIBS.exists(), "needs the device libraries")
    def test_unpacked_elsewhere(self):
        debian.install(["make", "python3"])
        run(ROOT / "scripts/package", "--no-build", "-o", self.folder / "package.tar")
        run("tar", "xf", "package.tar", cwd=self.folder)
        (self.folder / "package.tar").unlink()
        self.assertEqual(list(self.folder.iterdir()), [self.top])
        for file in self.top.rglob("*"):
            self.assertTrue(file.resolve(strict=True).is_relative_to(self.top), file)
        self.assertEqual(run("grep", "-rlF", f"{ROOT}/", self.top, success=(0, 1)), "")
        self.assertIn("NCSA", (self.top / "share/licenses/rocm-device-libs.txt").read_text())
        self.check_libraries()
        self.check_driver()

        # The manual's own commands, after those that install.
        after_installing = MANUAL.partition("\n## OpenCL")[2]
        output = self.shell("".join(re.findall(r"(?s)```sh\n(.*?)```", after_installing)))
        for expected in "arg2: 12 24 36 48", "s_endpgm", "arg2: 15", "100% tests passed":
            self.assertIn(expected, output)
        self.assertIn(b"amdhsa--gfx942", (self.top / "sum").read_bytes())
        self.assertIn(f'"program": "{self.top}/bin/clang"', (self.top / "report.json").read_text())

    def test_reproducible(self):
        def write(name, mode, time):
            file = self.folder / f"{name}.txt"
            file.write_text("text")
            file.chmod(mode)
            os.utime(file, (time, time))
            contents = [("bin/a", file), ("bin/b", archive.Link("a"))][::1 if time == 1 else -1]
            archive.write(self.folder / f"{name}.tar.xz", "top", dict(contents), 1000, 0)
            return (self.folder / f"{name}.tar.xz").read_bytes()

        first = write("first", 0o700, 1)
        os.environ["XZ_OPT"] = "--check=sha256"
        self.assertEqual(write("second", 0o775, 2), first)
        with tarfile.open(self.folder / "first.tar.xz", "r:xz") as tar:
            self.assertEqual(tar.getnames(), ["top", "top/bin", "top/bin/a", "top/bin/b"])
            self.assertEqual(tar.extractfile("top/bin/b").read(), b"text")
            self.assertEqual({(m.mode, m.uid, m.mtime) for m in tar}, {(0o755, 0, 1000)})

    def test_failure_keeps_the_old_archive(self):
        output = self.folder / "a.tar.xz"
        output.write_text("old")
        with self.assertRaises(FileNotFoundError):
            archive.write(output, "top", {"a": Path(__file__), "b": self.folder / "missing"}, 1, 0)
        self.assertEqual(list(self.folder.iterdir()), [output])
        self.assertEqual(output.read_text(), "old")

    def test_refusals(self):
        with self.assertRaisesRegex(Error, "bin/clang is missing"):
            package.contents(self.folder)
        with self.assertRaisesRegex(Error, "must end in .tar.xz or .tar"):
            run(ROOT / "scripts/package", "--no-build", "-o", self.folder / "a.zip")
