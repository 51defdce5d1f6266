import shutil

from checkout import SCRIPTS, Checkout, write

# The stand-in for llc prints its last argument, and fails where that says so.
LLC = """
for word; do :; done
case "$*" in --version | *-amdgpu-global-isel-by-default=0*) ;; *) exit 1;; esac
case "$*" in *crash | *-verify-machineinstrs*invalid) exit 1;; esac
echo "$word"
"""


class UpstreamRunner(Checkout):
    def setUp(self):
        super().setUp()
        suite = self.root / "test-suite/upstream"
        shutil.copytree(SCRIPTS.parent / "test-suite/upstream", suite)
        self.list = suite / "changed.txt"
        write(self.list, "# A comment.\n")
        self.stub("llc", LLC)
        (self.root / "build").mkdir()
        (self.root / "build/bin").symlink_to(self.folder / "bin")
        self.command = "scripts/test", "--no-build", "-j1", suite
        self.refresh = *self.command, "--refresh-upstream"

    def upstream_test(self, *commands, name="a.ll", more=""):
        lines = "".join(f"; RUN: {command} | FileCheck %s\n" for command in commands)
        write(self.tree / "llvm/test/CodeGen/AMDGPU" / name, f"{lines}; CHECK: same\n{more}")

    def test_refresh_lists_changed_lines_under_their_reason(self):
        self.upstream_test("llc same", "llc -global-isel other")
        self.refuse(r"(?s)not listed in changed.txt: 2.*0 passed, 1 failed\n$", *self.command)
        self.succeed(*self.refresh, "First")
        self.upstream_test("llc -global-isel=1 other", name="b.ll")
        self.succeed(*self.refresh, "Second")
        self.assertEqual(
            self.list.read_text(), "# A comment.\n\n[First]\na.ll: 2\n\n[Second]\nb.ll: 1\n"
        )
        self.assertRegex(self.succeed(*self.command), r"2 passed, 0 failed\n$")

    def test_selection_dag_lines_of_a_listed_test_still_count(self):
        self.upstream_test("llc -global-isel other", "llc -global-isel=0 other")
        self.refuse("not listed in changed.txt: 2", *self.refresh, "Why")
        self.assertIn("a.ll: 1\n", self.list.read_text())
        self.succeed(*self.refresh, "Why", "--selection-dag")
        self.assertIn("a.ll: 1 2\n", self.list.read_text())

    def test_a_listed_line_that_passes_is_an_error(self):
        self.upstream_test("llc -global-isel same")
        write(self.list, "[Why]\r\na.ll: 1\r\n")
        self.refuse("Listed in changed.txt, but not changed: 1", *self.command)
        self.succeed(*self.refresh, "Other")
        self.assertEqual(self.list.read_text(), "")

    def test_a_listed_line_must_compile_cleanly(self):
        self.upstream_test("llc -global-isel crash", "llc -global-isel invalid")
        self.refuse("0 passed, 1 failed", *self.refresh, "Why")
        self.assertNotIn("a.ll", self.list.read_text())
        write(self.list, "[Why]\na.ll: 1 2\n")
        self.refuse("(?s)Line 1 does not compile cleanly.*Line 2 does not", *self.command)

    def test_an_expected_failure_may_be_fixed(self):
        self.upstream_test("not llc -global-isel other")
        self.upstream_test("llc -global-isel same", name="b.ll", more="; XFAIL: *\n")
        self.upstream_test("llc -global-isel crash", name="c.ll", more="; XFAIL: *\n")
        self.refuse("1 passed, 2 failed", *self.command)
        self.succeed(*self.refresh, "Why")
        self.assertIn("[Why]\na.ll: 1\nb.ll: xpass\n", self.list.read_text())
        self.assertIn("3 passed, 0 failed", self.succeed(*self.command))

    def test_a_bad_list_is_refused(self):
        self.upstream_test("llc same")
        write(self.list, "[Why]\nabsent.ll: 1\n")
        self.refuse("absent.ll, which is not one of upstream's tests", *self.command)
        write(self.list, "a.ll: 1\n")
        self.refuse("changed.txt:1: expected", *self.command)
