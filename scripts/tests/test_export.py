import sys

from checkout import Checkout, write

A = "llvm/lib/Core/A.cpp"
LISTS = "llvm/lib/Core/CMakeLists.txt"
PATCH = "scripts/patch"


class Export(Checkout):
    def setUp(self):
        super().setUp()
        self.succeed(*self.unpack(self.tarball))
        self.succeed("git", "init")
        self.succeed("git", "config", "user.name", "User")
        self.succeed("git", "config", "user.email", "user@example.org")
        self.output = self.folder / "series"

        write(self.root / "llvm/patches/topics.toml", '[features]\nfeature = ["Feature/*"]\n')
        write(self.root / "llvm/lib/Core/Feature/F.h", "void helper();\n")
        write(self.root / "llvm/lib/Core/Feature/F.cpp", '#include "llvm/Shared.h"\n')
        write(self.root / "llvm/include/llvm/Shared.h", "")
        write(self.root / "llvm/lib/Core/Own.h", "void own();\n")
        write(self.root / "llvm/lib/Core/Own.cpp", "// Own\n")
        write(self.root / "llvm/test/fix.ll", "; RUN: llc %s\n")
        self.change("feature", "line 1\n", '#include "Feature/F.h"\nfirst\n')
        self.change("rewrites-feature", "first", "second")
        self.change("calls-feature", "line 10\n", "helper();\n")
        self.change("fix", "line 2\n", '#include "Own.h"\n')

    def change(self, topic, old, new):
        self.edit(A, old, new)
        self.succeed(PATCH, "save", topic, "-m", f"[Core] {topic}\n\nWhy.")

    def in_source(self, *arguments):
        identity = ["-c", "user.name=Reviewer", "-c", "user.email=reviewer@example.org"]
        return self.succeed("git", "-C", self.source, *identity, *arguments)

    def export_and_apply(self, *options):
        self.succeed(PATCH, "export", self.output, *options)
        self.in_source("init")
        self.in_source("add", ".")
        self.in_source("commit", "-m", "Upstream")
        self.in_source("tag", "base")
        self.in_source("am", "--keep-non-patch", "--keep-cr", *sorted(self.output.iterdir()))
        return self.in_source("log", "--reverse", "--format=%an: %s", "--name-only", "base..")

    def contents(self, folder):
        files = (f for top in ("llvm", "clang") for f in (folder / top).rglob("*") if f.is_file())
        return {file.relative_to(folder): file.read_bytes() for file in files}

    def update_full_source(self):
        self.succeed(*self.call("full_build", "full_build.update_source()"))
        return self.root / "build/full/llvm-project"

    def test_fixes_come_first_and_each_commit_has_its_files(self):
        write(self.root / "llvm/test/other.ll", "")
        self.assertEqual(self.export_and_apply().replace("\n\n", "\n").splitlines(), [
            "User: [Core] fix", A, LISTS, "llvm/lib/Core/Own.cpp", "llvm/lib/Core/Own.h",
            "llvm/test/fix.ll",
            "User: [Core] feature", "llvm/include/llvm/Shared.h", A, LISTS,
            "llvm/lib/Core/Feature/F.cpp", "llvm/lib/Core/Feature/F.h",
            "User: [Core] rewrites-feature", A,
            "User: [Core] calls-feature", A,
            "User: [AMDGPU] Add more tests for GlobalISel", "llvm/test/other.ll",
        ])
        self.assertEqual(
            (self.source / LISTS).read_text(),
            "add(Core\n  A.cpp\n  Feature/F.cpp\n  Own.cpp\n  Repeats.cpp\n  )\n",
        )

    def test_the_series_gives_the_tree_of_the_full_build(self):
        self.edit("llvm/lib/Core/B.cpp", "two\r\n", "2\r\n")
        (self.tree / "llvm/test/a.ll").unlink()
        self.succeed(PATCH, "save", "odd-files", "-m", "Odd files")
        self.export_and_apply()
        self.assertEqual(self.contents(self.source), self.contents(self.update_full_source()))

    def test_one_fix_applies_by_itself(self):
        self.edit(A, "line 3\n", "unsaved\n")
        self.assertNotIn("Feature", self.export_and_apply("--topic=fix"))
        self.assertIn('line 1\n#include "Own.h"\nline 3\n', (self.source / A).read_text())
        self.assertNotIn("Feature", (self.source / LISTS).read_text())

    def test_refusals_write_nothing(self):
        export = PATCH, "export", self.output
        self.refuse("calls-feature does not stand alone", *export, "--topic=calls-feature")
        self.refuse("there is no topic other", *export, "--topic=other")
        self.refuse("not an empty folder", PATCH, "export", self.source)
        write(self.root / "llvm/lib/Other/New.h", "")
        self.refuse("llvm/lib/Other/New.h belongs to no topic", *export)
        write(self.root / "llvm/test/a.ll", "")
        self.refuse("upstream has a file of the same name: rename llvm/test/a.ll", *export)
        self.assertFalse(self.output.exists())

    def test_tests_are_rewritten_for_upstream(self):
        tests = self.root / "llvm/test"
        write(tests / "lit.local.cfg", 'config.substitutions[:0] = [("%ours", "llc -O2")]')
        write(tests / "Sub/lit.local.cfg", 'config.substitutions[:0] = [("%go", "%run %s")]')
        write(tests / "plain.ll", "; RUN: %ours %s\n; RUN: %ours \\\n; RUN: -global-isel=0 %s\n")
        write(tests / "Sub/runs.mir", "# Title\n# RUN: %go\n")
        write(self.root / "clang/test/c.cl", "// RUN: clang %s\n// The clang driver\n")
        self.assertNotIn("lit.local.cfg", self.export_and_apply())
        expected = {
            "llvm/test/plain.ll":
                "; RUN: llc -global-isel -global-isel-abort=2 -O2 %s\n"
                "; RUN: llc -O2 \\\n; RUN: -global-isel=0 %s\n",
            "llvm/test/Sub/runs.mir": "# Title\n# REQUIRES: cascade-tools\n# RUN: %go\n",
            "clang/test/c.cl":
                "// REQUIRES: amdgpu-registered-target, lld\n// RUN: %clang %s\n"
                "// The clang driver\n",
        }
        self.assertEqual({path: (self.source / path).read_text() for path in expected}, expected)

    def test_the_last_commit_regenerates_checks(self):
        write(self.root / "test-suite/upstream/changed.py", (
            "from cascade.paths import UPSTREAM\nTESTS = UPSTREAM / 'llvm/test'\n"
            "def read(): return ['a.ll']\n"
        ))
        updater = self.tree / "llvm/utils/update_any_test_checks.py"
        write(updater, "import os, sys\nos.system(f\"'{sys.argv[2]}/llc' >> '{sys.argv[3]}'\")\n")
        self.succeed(PATCH, "save", "updater", "-m", "Add the updater")
        self.refuse("llc does not exist", PATCH, "export", self.output, "--update-checks")
        for name in "llc", "opt":
            write(self.root / "build/bin" / name, f"#!{sys.executable}\nprint('; CHECK: new')\n")
            (self.root / "build/bin" / name).chmod(0o755)
        log = self.export_and_apply("--update-checks")
        self.assertRegex(log, r"Regenerate the checks.*\n\nllvm/test/a.ll\n$")
        self.assertEqual((self.source / "llvm/test/a.ll").read_text(), "; a\n; CHECK: new\n")

    def test_the_full_build_rewrites_only_what_changed(self):
        source = self.update_full_source()
        before = {path: (source / path).stat().st_mtime_ns for path in self.contents(source)}
        self.edit(A, "line 20", "unsaved")
        (self.root / "llvm/test/fix.ll").unlink()
        self.update_full_source()
        after = {path: (source / path).stat().st_mtime_ns for path in self.contents(source)}
        changed = {str(path) for path in before if before[path] != after.get(path)}
        self.assertEqual(changed, {A, "llvm/test/fix.ll"})
        self.assertIn("unsaved", (source / A).read_text())

    def test_the_full_build_keeps_the_options_of_earlier_runs(self):
        write(self.root / "CMakeLists.txt", "project(Cascade VERSION 1.0 LANGUAGES CXX)\n")
        self.stub("cmake", 'echo cmake "$@"; touch "$4/build.ninja"')
        self.stub("ninja", 'echo ninja "$@"')
        build = "scripts/build", "--full", "llc"
        self.assertRegex(self.succeed(*build, "-DA=1"), r"ASSERTIONS=ON .* -DA=1\nninja .* llc\n")
        self.assertNotIn("cmake", self.succeed(*build))
        self.assertRegex(self.succeed(*build, "-DB=2"), r"-G Ninja -DB=2\n")
