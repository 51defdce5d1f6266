import re
import unittest
from pathlib import Path

from checkout import Checkout, write

LIBRARY = "amdgcn/bitcode/oclc_abi_version_600.bc"


class Build(Checkout):
    """scripts/build, with stand-ins for the package manager, CMake and Ninja."""

    def setUp(self):
        super().setUp()
        self.command = "scripts/build", "--source", self.tarball, "ld.lld"
        self.packages("1.2.3")
        for program in "cmake", "ninja", "apt-get":
            self.stub(program, f'echo {program} "$@"')
        self.stub("sudo", 'exec "$@"')
        self.stub("micromamba", "echo offline >&2; exit 1")

    def packages(self, version, missing=""):
        report = f'[ "$name" = "{missing}" ] || echo installed "$name" {version}'
        self.stub("dpkg-query", f"shift 3; for name; do {report}; done")

    def recompiled(self, *paths):
        self.succeed(*self.command)
        for path in paths:
            write(self.tree / path, self.read(path) + "// Edited.\n")
        self.succeed(*self.command)
        settings = (self.root / "build/Patched.cmake").read_text()
        return re.findall(r'CASCADE_PATCHED_(\w+) "\S+?/(\S+)"', settings)

    def test_only_missing_packages_are_installed(self):
        self.assertNotIn("apt-get", self.succeed(*self.command))
        self.packages("1.2.3", missing="ninja-build")
        output = self.succeed(*self.command)
        self.assertRegex(output, r"Installing.*: ninja-build\n")
        self.assertRegex(output, r"apt-get .*install .*recommends ninja-build\n")
        self.assertRegex(output, r"ninja -C .* lld\n")

    def test_another_debian_version_is_refused(self):
        self.packages("1.2.4")
        self.refuse("is version 1.2.4, but Cascade is a fork of 1.2.3", *self.command)

    def test_launcher(self):
        self.stub("spread", 'exec "$@"')
        setting = "-DCMAKE_CXX_COMPILER_LAUNCHER:STRING="
        self.assertNotIn(setting, self.succeed(*self.command))
        output = self.succeed(*self.command, "--launcher", "spread --to 'a b'")
        self.assertIn(f"{setting}spread;--to;a b\n", output)
        self.refuse("launcher absent is not installed", *self.command, "--launcher", "absent")

    def test_release_refuses_what_it_cannot_do(self):
        self.refuse("--release builds every program", *self.command, "--release")
        self.refuse("cannot be combined with --full", "scripts/build", "--release", "--full")

    def test_device_libraries_from_rocm(self):
        write(self.folder / "rocm" / LIBRARY, "installed")
        self.environment["ROCM_PATH"] = str(self.folder / "rocm")
        self.assertNotIn("no ROCm device libraries", self.succeed(*self.command))
        self.assertEqual((self.root / "build/device-libs/lib" / LIBRARY).read_text(), "installed")

    @unittest.skipIf(any(Path("/opt").glob("rocm*")), "an installed ROCm would be found")
    def test_without_device_libraries_it_says_what_to_install(self):
        self.assertRegex(self.succeed(*self.command), "(?s)offline.*ninja -C.*Install ROCm")

    def test_changed_files_are_recompiled_in_their_tool(self):
        files = "clang/lib/Sema/S.cpp", "llvm/lib/Core/A.cpp", "clang/lib/Headers/header.h"
        expected = list(zip(["CLANG", "LLVM", "RESOURCE_HEADERS"], files))
        self.assertEqual(self.recompiled(*files), expected)
        self.succeed("scripts/patch", "save", "topic", "-m", "Why")
        self.assertEqual(self.recompiled(), expected)

    def test_a_private_header_recompiles_its_includers(self):
        self.assertEqual(
            self.recompiled("llvm/lib/Core/Private.h"),
            [("LLVM", "llvm/lib/Core/Direct.cpp"), ("LLVM", "llvm/lib/Core/Sub/Indirect.cpp")],
        )

    def test_the_target_and_tests_need_nothing_more(self):
        self.assertEqual(self.recompiled("llvm/lib/Target/AMDGPU/Target.td", "llvm/test/a.ll"), [])

    def test_changes_that_cannot_be_honoured_are_refused(self):
        self.succeed(*self.command)
        for path, reason in {
            "llvm/include/llvm/Public.h": "installed header",
            "llvm/lib/Other/Tables.cpp": "needs Tables.inc",
            "llvm/lib/Other/Tables.td": r"only C\+\+",
            "llvm/tools/other/main.cpp": "not part of the libraries",
        }.items():
            write(self.tree / path, self.read(path) + "// Edited.\n")
            self.refuse(f"{path}: .*{reason}", *self.command)
