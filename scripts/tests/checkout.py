"""A copy of the scripts in a temporary repository, forked from a small made-up upstream."""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import unittest
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parents[1]
NUMBERS = "".join(f"line {number}\n" for number in range(1, 31))
UPSTREAM_FILES = {
    "llvm/include/llvm/Public.h": "int f();\n",
    "llvm/lib/Core/CMakeLists.txt": "add(Core\n  A.cpp\n  Repeats.cpp\n  )\n",
    "llvm/lib/Core/A.cpp": NUMBERS,
    "llvm/lib/Core/B.cpp": "one\r\ntwo\r\nno newline",
    "llvm/lib/Core/Repeats.cpp": "".join(f"f{n}() {{\n  a;\n  b;\n}}\n" for n in range(4)),
    "llvm/lib/Core/Private.h": "int g();\n",
    "llvm/lib/Core/Wrapper.h": '#include "Private.h"\n',
    "llvm/lib/Core/Direct.cpp": '#include "Private.h"\n',
    "llvm/lib/Core/Sub/Indirect.cpp": '#include "Wrapper.h"\n',
    "llvm/lib/Other/Private.h": "int h();\n",
    "llvm/lib/Other/Namesake.cpp": '#include "Private.h"\n',
    "llvm/lib/Other/Tables.cpp": '#include "Tables.inc"\n',
    "llvm/lib/Other/Tables.td": "def X;\n",
    "llvm/lib/Target/AMDGPU/Target.td": "def Y;\n",
    "llvm/test/a.ll": "; a\n",
    "llvm/tools/other/main.cpp": "int main() {}\n",
    "clang/lib/Headers/header.h": "int i();\n",
    "clang/lib/Sema/S.cpp": "int j();\n",
    "unwanted/llvm/file": "",
}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())


class Checkout(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(" with spaces")))
        self.root = self.folder / "repository"
        self.tree = self.root / ".llvm-project"
        self.source = self.folder / "source"
        self.tarball = self.folder / "source.tar.xz"
        self.environment = {**os.environ, "PYTHONPATH": str(self.root / "scripts")}
        self.environment.pop("CASCADE_BIN", None)
        self.environment["PATH"] = f"{self.folder}/bin:{os.environ['PATH']}"

        shutil.copytree(SCRIPTS, self.root / "scripts", ignore=shutil.ignore_patterns("tests"))
        for path, text in UPSTREAM_FILES.items():
            write(self.source / path, text)
        with tarfile.open(self.tarball, "w:xz") as archive:
            archive.add(self.source, "top")
        scratch = ["git", f"--git-dir={self.folder}/scratch.git", f"--work-tree={self.source}"]
        self.succeed(*scratch, "init")
        self.succeed(*scratch, "-c", "core.autocrlf=false", "add", self.source)
        code = self.succeed(*scratch, "ls-files", "--format=%(objectname) %(path)", "llvm/lib")
        write(self.root / "llvm/patches/series", "# A comment.\n")
        write(self.root / "llvm/upstream.toml", f"""
            version = "1.2.3"
            debian_source = "made-up"
            tarball_sha256 = "{hashlib.sha256(self.tarball.read_bytes()).hexdigest()}"
            folders = ["llvm", "clang"]
            code_folders = ["llvm/lib"]
            code_sha256 = "{hashlib.sha256(code.encode()).hexdigest()}"
        """)

    def execute(self, *command):
        return subprocess.run(
            command, cwd=self.root, env=self.environment, text=True,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        )

    def succeed(self, *command):
        result = self.execute(*command)
        self.assertEqual(result.returncode, 0, result.stdout)
        return result.stdout

    def refuse(self, message, *command):
        result = self.execute(*command)
        self.assertNotEqual(result.returncode, 0, result.stdout)
        self.assertRegex(result.stdout, message)
        self.assertNotIn("Traceback", result.stdout)

    def call(self, module, expression):
        """A command that prints the value of an expression, with the scripts' error handling."""
        imports = f"from pathlib import Path; from cascade import system, {module}"
        return sys.executable, "-c", f"{imports}; system.run_main(lambda: print({expression}))"

    def unpack(self, source):
        return self.call("upstream", f"upstream.ensure_tree(Path({str(source)!r}))")

    def stub(self, name, script):
        """Put a shell script on PATH in place of a program."""
        write(self.folder / "bin" / name, f"#!/bin/sh\n{script}\n")
        (self.folder / "bin" / name).chmod(0o755)

    def kill_at_git(self, command):
        """Kill the script when it gets to this git command."""
        kill = f'[ "$1" = {command} ] && kill -9 $PPID && exit'
        self.stub("git", f'{kill}\nexec {shutil.which("git")} "$@"')

    def read(self, path):
        return (self.tree / path).read_bytes().decode()

    def edit(self, path, old, new):
        self.assertIn(old, self.read(path))
        write(self.tree / path, self.read(path).replace(old, new, 1))
