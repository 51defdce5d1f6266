from checkout import SCRIPTS, Checkout, write

KERNEL = """
define amdgpu_kernel void @k(ptr addrspace(1) %p) {
  %size = call i32 @llvm.amdgcn.wavefrontsize()
  store i32 %size, ptr addrspace(1) %p
  ret void
}
"""


class Execute(Checkout):
    """lit's %run, with the real tools."""

    def command(self, name, text, *options):
        write(self.folder / name, text)
        self.environment["PYTHONPATH"] = str(SCRIPTS)
        simulator = "--grid", "1", "--block", "1", "u32[1]"
        return "python3", "-m", "cascade.execute", self.folder / name, *options, "--", *simulator

    def test_the_agreed_output_is_printed_once(self):
        self.assertEqual(self.succeed(*self.command("k.ll", KERNEL, "--waves=64")), "arg0: 64\n")
        stock = self.command("k.ll", KERNEL, "--waves=32", "--stock")
        self.assertEqual(self.succeed(*stock), "arg0: 32\n")

    def test_a_disagreement_names_the_configurations(self):
        self.refuse(
            r"(?s)disagree\ngfx942 wave64 -O0, gfx942 wave64 -O2, gfx1100 wave64 -O0.*arg0: 64\n"
            r".*gfx1201 wave32 -O2:\narg0: 32\n",
            *self.command("k.ll", KERNEL),
        )

    def test_opencl_gets_the_level_the_wave_size_and_the_flags(self):
        source = "kernel void k(global int *p) { *p = __builtin_amdgcn_wavefrontsize() + VALUE; }"
        options = "-nogpulib", "--waves=64", "-DVALUE=__OPTIMIZE__"
        output = self.succeed(*self.command("k.cl", source, *options, "--levels=1,3"))
        self.assertEqual(output, "arg0: 65\n")
        self.refuse("(?s)wave64 -O0: .*undeclared", *self.command("k.cl", source, *options))

    def test_an_empty_choice_is_an_error(self):
        options = "--processors=gfx942", "--waves=32"
        self.refuse("none of gfx942 has a wave size of 32", *self.command("k.ll", KERNEL, *options))
