import shutil

from checkout import NUMBERS, Checkout, write

A = "llvm/lib/Core/A.cpp"
S = "clang/lib/Sema/S.cpp"
PATCH = "scripts/patch"
REBASE = PATCH, "rebase"


class Rebase(Checkout):
    def setUp(self):
        super().setUp()
        self.succeed(*self.unpack(self.tarball))
        for topic, path, old, new in [
            ("five", A, "line 5\n", "five\n"),
            ("twenty", A, "line 20\n", "twenty\n"),
            ("sema", S, "j()", "k()"),
        ]:
            self.edit(path, old, new)
            self.succeed(PATCH, "save", topic, "-m", f"Why {topic}")
        self.work = self.root / ".llvm-project.rebase"
        self.start = *REBASE, "--onto", "2.0.0", self.source

    def tracked(self):
        files = [*self.root.glob("*/patches/*"), self.root / "llvm/upstream.toml"]
        return {file.name: file.read_text() for file in files}

    def assert_rebased_to(self, text):
        self.assertEqual(self.read(A), text)
        self.assertIn("No unsaved edits", self.succeed(PATCH, "status"))
        shutil.rmtree(self.tree)
        self.succeed(*self.unpack(self.source))
        self.succeed(PATCH, "apply")
        self.assertEqual(self.read(A), text)

    def test_patches_follow_moved_lines_and_merged_ones_are_dropped(self):
        write(self.source / A, "top\n" + NUMBERS)
        write(self.source / S, "int k();\n")
        self.assertIn("Dropped sema", self.succeed(*self.start))
        self.assertNotIn("sema.patch", self.tracked())
        self.assertIn('version = "2.0.0"', self.tracked()["upstream.toml"])
        self.assertRegex(self.tracked()["five.patch"], r"(?s)^Why five\n.*@@ -5,3 \+5,3 @@")
        patched = NUMBERS.replace("line 5\n", "five\n").replace("line 20\n", "twenty\n")
        self.assert_rebased_to("top\n" + patched)

    def test_a_conflict_stops_with_the_topic_and_resumes(self):
        write(self.source / A, NUMBERS.replace("line 20\n", "XX\n"))
        before = self.tracked()
        self.refuse(f"topic twenty conflicts in\n.*rebase/{A}", *self.start)
        self.assertIn("XX\n||||||| old upstream\nline 20\n", (self.work / A).read_text())
        self.refuse("topic twenty conflicts", *REBASE, "--continue")
        self.refuse("a rebase is in progress", *self.start)
        self.assertEqual(self.tracked(), before)

        resolved = NUMBERS.replace("line 5\n", "five\n").replace("line 20\n", "xx\n")
        write(self.work / A, resolved)
        self.succeed(*REBASE, "--continue")
        self.assertIn("\n-XX\n+xx\n", self.tracked()["twenty.patch"])
        self.assertEqual(self.read(S), "int k();\n")
        self.assert_rebased_to(resolved)

    def test_a_file_that_upstream_renamed_is_a_conflict(self):
        (self.source / S).rename(self.source / "clang/lib/Sema/T.cpp")
        self.refuse("topic sema conflicts", *self.start)
        (self.work / S).unlink()
        write(self.work / "clang/lib/Sema/T.cpp", "int k();\n")
        self.succeed(*REBASE, "--continue")
        self.assertRegex(self.tracked()["sema.patch"], r"^Why sema\n\ndiff --git a/\S*/T.cpp")

    def test_an_interrupted_rebase_resumes(self):
        write(self.source / A, NUMBERS + "end\n")
        self.kill_at_git("diff-tree")
        self.execute(*self.start)
        (self.folder / "bin/git").unlink()
        self.succeed(*REBASE, "--continue")
        self.assertRegex(self.read(A), r"(?s)five.*twenty.*end\n$")

    def test_abort_and_refusals_change_nothing(self):
        write(self.source / A, "rewritten\n")
        before = self.tracked()
        self.refuse("no rebase is in progress", *REBASE, "--continue")
        self.refuse("not a version", *REBASE, "--onto", "next", self.source)
        self.refuse("not a checkout", *REBASE, "--onto", "2.0.0", self.source / "llvm")
        self.refuse("topic five conflicts", *self.start)
        self.succeed(PATCH, "save", "five", "-m", "Another reason")
        self.refuse("the patches have changed", *REBASE, "--continue")
        self.succeed(PATCH, "save", "five", "-m", "Why five")
        self.succeed(*REBASE, "--abort")
        self.assertEqual(self.tracked(), before)
        self.assertFalse(self.work.exists())
