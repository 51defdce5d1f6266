import shutil

from checkout import NUMBERS, Checkout, write

A = "llvm/lib/Core/A.cpp"
B = "llvm/lib/Core/B.cpp"
PATCH = "scripts/patch"


class PatchTool(Checkout):
    def setUp(self):
        super().setUp()
        self.succeed(*self.unpack(self.tarball))
        self.patches = self.root / "llvm/patches"

    def save(self, topic, *files):
        self.succeed(PATCH, "save", topic, "-m", f"Why {topic}", *files)

    def patch_text(self, topic):
        return (self.patches / f"{topic}.patch").read_bytes().decode()

    def unsaved(self):
        return self.succeed("git", "-C", self.tree, "status", "--short")

    def contents(self):
        files = (f for f in self.tree.glob("[!.]*/**/*") if f.is_file())
        return {file: file.read_bytes() for file in files}

    def assert_reproducible(self):
        self.assertEqual(self.unsaved(), "")
        before = self.contents()
        shutil.rmtree(self.tree)
        self.succeed(*self.unpack(self.tarball))
        self.succeed(PATCH, "apply")
        self.assertEqual(self.contents(), before)
        self.assertEqual(self.unsaved(), "")

    def test_save_writes_the_reason_and_a_small_diff(self):
        self.edit(A, "line 5\n", "five\n")
        modified = (self.tree / A).stat().st_mtime_ns
        self.save("five")
        self.assertRegex(
            self.patch_text("five"),
            r"(?s)^Why five\n\ndiff --git .*@@[^\n]*\n line 4\n-line 5\n\+five\n line 6\n$",
        )
        self.assertEqual((self.tree / A).stat().st_mtime_ns, modified)
        self.assert_reproducible()

    def test_saving_twice_gives_the_same_bytes(self):
        self.edit(A, "line 5\n", "five\n")
        self.save("five")
        first = self.patch_text("five")
        write(self.root / ".gitconfig", "[diff]\nnoprefix = true\ninterHunkContext = 9\n")
        self.environment["HOME"] = str(self.root)
        self.succeed(PATCH, "save", "five")
        self.assertEqual(self.patch_text("five"), first)

    def test_context_grows_until_the_place_is_unique(self):
        self.edit("llvm/lib/Core/Repeats.cpp", "f2() {\n  a;\n  b;", "f2() {\n  a;\n  c;")
        self.save("repeats")
        self.assertIn("\n f2() {\n", self.patch_text("repeats"))

    def test_save_takes_only_the_named_files(self):
        self.edit(A, "line 5\n", "five\n")
        self.edit(B, "two", "2")
        self.save("five", f".llvm-project/{A}")
        self.assertEqual(self.unsaved(), f" M {B}\n")
        self.assertIn(f"Unsaved: {B}", self.succeed(PATCH, "status"))
        self.save("two", B)
        self.assert_reproducible()

    def test_save_into_the_middle_next_to_a_later_topic(self):
        for topic, number in ("first", 1), ("middle", 20), ("last", 10):
            self.edit(A, f"line {number}\n", f"{topic}\n")
            self.save(topic)
        first = self.patch_text("first")
        self.edit(A, "line 9\n", "nine\nand a half\n")
        self.succeed(PATCH, "save", "middle")
        self.assertEqual(self.patch_text("first"), first)
        self.assertIn("+nine\n+and a half\n line 10\n", self.patch_text("middle"))
        self.assertIn(" and a half\n-line 10\n+last\n", self.patch_text("last"))
        self.assert_reproducible()

    def test_an_edit_of_a_later_topics_line_is_refused(self):
        for topic, number in ("first", 1), ("last", 10):
            self.edit(A, f"line {number}\n", f"{topic}\n")
            self.save(topic)
        self.edit(A, "last\n", "changed\n")
        self.refuse("later topic last", PATCH, "save", "first")
        self.assertNotIn("changed", self.patch_text("first"))
        self.assertIn("changed", self.read(A))

    def test_new_and_deleted_files(self):
        write(self.tree / "llvm/lib/Core/New file.h", "new\n")
        write(self.tree / "llvm/lib/Core/Empty.h", "")
        (self.tree / B).unlink()
        self.save("files")
        self.assert_reproducible()

    def test_a_topic_of_clang_files_goes_beside_clang(self):
        self.edit("clang/lib/Sema/S.cpp", "j", "k")
        self.save("sema")
        self.assertIn("\nclang/patches/sema.patch\n", (self.patches / "series").read_text())
        self.assert_reproducible()

    def test_undoing_a_topic_removes_it(self):
        self.edit(A, "line 5\n", "five\n")
        self.save("five")
        write(self.tree / A, NUMBERS)
        self.succeed(PATCH, "save", "five")
        self.assertEqual([file.name for file in self.patches.iterdir()], ["series"])
        self.assertEqual((self.patches / "series").read_text(), "# A comment.\n")

    def test_patch_files_converted_to_crlf(self):
        self.edit(A, "line 5\n", "five\n")
        self.edit(B, "two", "2")
        self.save("both")
        for file in self.patches.iterdir():
            file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
        self.assert_reproducible()

    def change_the_patch_behind_the_tree(self):
        self.edit(A, "line 5\n", "five\n")
        self.edit(B, "two", "2")
        self.save("five")
        write(self.patches / "five.patch", self.patch_text("five").replace("+five", "+FIVE"))

    def test_apply_keeps_unsaved_edits_and_untouched_files(self):
        self.change_the_patch_behind_the_tree()
        self.edit(A, "line 20\n", "unsaved\n")
        modified = (self.tree / B).stat().st_mtime_ns
        self.assertIn("run scripts/patch apply", self.succeed(PATCH, "status"))
        self.succeed(PATCH, "apply")
        expected = NUMBERS.replace("line 5\n", "FIVE\n").replace("line 20\n", "unsaved\n")
        self.assertEqual(self.read(A), expected)
        self.assertEqual(self.unsaved(), f" M {A}\n")
        self.assertEqual((self.tree / B).stat().st_mtime_ns, modified)

    def test_save_keeps_what_newer_patches_changed(self):
        self.change_the_patch_behind_the_tree()
        self.edit(A, "line 20\n", "twenty\n")
        self.save("twenty", A)
        self.assertNotIn("FIVE", self.patch_text("twenty"))
        self.assertIn("FIVE", self.read(A))
        self.assert_reproducible()

    def test_apply_never_overwrites_an_unsaved_edit(self):
        self.change_the_patch_behind_the_tree()
        self.edit(A, "five\n", "unsaved\n")
        before = self.contents()
        self.refuse("A.cpp that have unsaved edits", PATCH, "apply")
        self.assertEqual(self.contents(), before)

    def test_a_commit_made_in_the_tree_becomes_an_unsaved_edit(self):
        self.edit(A, "line 5\n", "five\n")
        self.save("five")
        self.edit(A, "five\n", "committed\n")
        identity = "-c", "user.name=A", "-c", "user.email=a@invalid"
        self.succeed("git", "-C", self.tree, *identity, "commit", "-am", "Mine")
        self.succeed(PATCH, "apply")
        self.assertIn("committed", self.read(A))
        self.assertEqual(self.unsaved(), f" M {A}\n")

    def test_an_interrupted_apply_recovers(self):
        self.change_the_patch_behind_the_tree()
        self.kill_at_git("fast-import")
        self.assertEqual(self.execute(PATCH, "apply").returncode, -9)
        (self.folder / "bin/git").unlink()
        self.succeed(PATCH, "apply")
        self.assertIn("FIVE", self.read(A))
        self.assert_reproducible()

    def test_a_patch_that_does_not_apply(self):
        self.change_the_patch_behind_the_tree()
        good, before = self.patch_text("five"), self.contents()
        write(self.patches / "five.patch", good.replace("-line 5", "-line five"))
        self.refuse(r"(?s)five.patch does not apply.*A.cpp", PATCH, "apply")
        self.assertEqual(self.contents(), before)
        write(self.patches / "five.patch", good)
        self.succeed(PATCH, "apply")
        self.assertIn("FIVE", self.read(A))

    def test_a_patch_that_leaves_the_series_is_undone(self):
        self.edit(A, "line 5\n", "five\n")
        self.save("five")
        write(self.patches / "series", "")
        self.succeed(PATCH, "apply")
        self.assertEqual(self.read(A), NUMBERS)
        self.refuse("does not list llvm/patches/five.patch", PATCH, "status")

    def test_bad_series(self):
        self.edit(A, "line 5\n", "five\n")
        self.save("five")
        write(self.patches / "series", "llvm/patches/five.patch\n" * 2)
        self.refuse("five more than once", PATCH, "apply")
        write(self.patches / "series", "llvm/patches/six.patch\n")
        self.refuse("six.patch, which does not exist", PATCH, "apply")
        write(self.patches / "six.patch", self.patch_text("five").removeprefix("Why five\n\n"))
        self.refuse("must hold a message", PATCH, "apply")

    def test_bad_arguments(self):
        self.refuse("no unsaved edits", PATCH, "save", "topic", "-m", "Why")
        self.edit(A, "line 5\n", "five\n")
        self.refuse("needs its reason", PATCH, "save", "topic")
        self.refuse("not a topic name", PATCH, "save", "../topic", "-m", "Why")
        self.refuse("Absent.cpp is not a file", PATCH, "save", "topic", "-m", "Why", "Absent.cpp")
        self.assertEqual([file.name for file in self.patches.iterdir()], ["series"])
