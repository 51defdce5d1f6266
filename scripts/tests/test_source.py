from checkout import NUMBERS, Checkout, write

A = "llvm/lib/Core/A.cpp"


class Source(Checkout):
    def assert_pristine(self):
        self.assertEqual(self.read(A), NUMBERS)
        self.assertEqual({path.name for path in self.tree.iterdir()}, {".git", "llvm", "clang"})
        self.assertIn("No unsaved edits", self.succeed("scripts/patch", "status"))
        self.assertEqual(list(self.root.glob(".llvm-project*")), [self.tree])

    def test_a_tarball(self):
        self.succeed(*self.unpack(self.tarball))
        self.assert_pristine()

    def test_a_tarball_with_the_wrong_checksum(self):
        write(self.folder / "wrong.tar.xz", "truncated")
        self.refuse("wrong checksum for .*wrong.tar.xz", *self.unpack(self.folder / "wrong.tar.xz"))
        self.assertTrue((self.folder / "wrong.tar.xz").exists())
        self.assertFalse(self.tree.exists())

    def test_a_damaged_download_is_fetched_again(self):
        name = "made-up_1.2.3.orig.tar.xz"
        write(self.root / "build/downloads" / name, "truncated")
        download = self.call("upstream", "upstream.ensure_tree(None)")
        self.refuse("wrong checksum", *download)
        self.stub("apt-get", f'case "$*" in *--download-only*) cp "{self.tarball}" {name};; esac')
        self.succeed(*download)
        self.assert_pristine()

    def test_debian_has_moved_to_another_release(self):
        self.stub("apt-get", "touch made-up_1.2.4.orig.tar.xz")
        self.refuse("no longer offers", *self.call("upstream", "upstream.ensure_tree(None)"))

    def test_a_folder(self):
        self.succeed(*self.unpack(self.source))
        self.assert_pristine()

    def test_a_folder_of_other_code(self):
        self.refuse("not a checkout of llvm-project", *self.unpack(self.source / "clang"))
        self.refuse("does not exist", *self.unpack(self.source / "absent"))
        write(self.source / A, "other\n")
        self.refuse("not pristine LLVM 1.2.3", *self.unpack(self.source))
        self.assertFalse(self.tree.exists())

    def test_a_repository_gives_the_release_and_not_its_edits(self):
        self.succeed(*self.unpack(self.tarball))
        other = self.tree.rename(self.folder / "other")
        write(other / A, "edited\n")
        self.succeed(*self.unpack(other))
        self.assert_pristine()

    def test_an_interrupted_unpacking_recovers(self):
        self.kill_at_git("tag")
        self.assertEqual(self.execute(*self.unpack(self.tarball)).returncode, -9)
        self.assertFalse(self.tree.exists())
        (self.folder / "bin/git").unlink()
        self.succeed(*self.unpack(self.tarball))
        self.assert_pristine()

    def test_a_foreign_tree_is_left_alone(self):
        write(self.tree / "mine", "mine")
        self.refuse("move it away", *self.unpack(self.tarball))
        self.assertEqual(self.read("mine"), "mine")
