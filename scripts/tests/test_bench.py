import contextlib
import io
import tempfile
import unittest
from pathlib import Path

from cascade import speedups, toolchain
from cascade.code_stats import Function, count_instructions, count_waterfalls
from cascade.comparison import print_comparison
from cascade.measure import Measurement, measure_code, measure_run
from cascade.quality import figures

# Stock's GlobalISel cannot select the three-way comparison.
MODULE = """
define i32 @compare(i32 %a, i32 %b) {
  %order = call i32 @llvm.ucmp(i32 %a, i32 %b)
  ret i32 %order
}
define amdgpu_kernel void @kernel() {
  call void asm sideeffect "s_nop 0", "~{v199}"()
  ret void
}
define amdgpu_kernel void @stack() {
  %array = alloca [100 x i32], addrspace(5)
  store volatile i32 1, ptr addrspace(5) %array
  ret void
}
"""


class Bench(unittest.TestCase):
    def test_measurements(self):
        module = Path(self.enterContext(tempfile.TemporaryDirectory())) / "m.ll"
        module.write_text(MODULE)
        llc = [*toolchain.llc("gfx1100", stock=True), "-global-isel", "-global-isel-abort=2"]
        found = measure_code(llc, module)
        self.assertEqual(found.fallbacks, ["compare"])
        self.assertIsNone(found.functions["compare"].occupancy)
        self.assertEqual(found.functions["kernel"], Function(1, 200, 0, 7, 4, 0, 0))
        self.assertIn(found.functions["stack"].scratch, range(400, 417))
        measure_run([*llc, module], found)
        self.assertGreater(found.seconds, 0)
        self.assertIn(int(found.megabytes), range(20, 500))
        self.assertIn("unable to legalize", measure_code(llc[:-1], module).error)

    def test_instruction_count(self):
        waits = ["s_waitcnt vmcnt(0)", "s_waitcnt_vscnt null, 0x0", "s_wait_loadcnt 0x0", "s_nop 0",
                 "s_delay_alu instid0(VALU_DEP_1)", "s_clause 0x1", ".p2align 6", "; comment"]
        self.assertEqual(count_instructions("".join(f"\t{line}\n" for line in waits)), 0)
        pair = "label:\n\tv_dual_mov_b32 v0, 0 :: v_dual_mov_b32 v1, 0\n\ts_endpgm\n"
        self.assertEqual(count_instructions(pair), 3)

    def test_waterfall_count(self):
        header = ".LBB0_1: ; =>This Inner Loop Header: Depth=1\n"
        read = "\tv_readfirstlane_b32 s2, v5\n"
        stock = "\tv_cmp_eq_u64_e32 vcc_lo, s[2:3], v[4:5]\n\ts_and_saveexec_b32 s0, vcc_lo\n"
        ours = "\tv_cmpx_eq_u32_e32 s2, v5\n"
        self.assertEqual(count_waterfalls(header + read + stock + header + read + ours), 2)
        self.assertEqual(count_waterfalls(".LBB0_1:\n" + read + ours), 0, "not a loop")
        self.assertEqual(count_waterfalls(header + read + ours.replace("v5", "v6")), 0)
        self.assertEqual(count_waterfalls(header + read + stock.split("\ts_and")[0]), 0)

    def test_quality(self):
        stock = {"a": Function(100, 8, 10, 8, 50), "b": Function(100, 8, 0, 8, 50),
                 "callee": Function(10, 0, 99, None, 50)}
        ours = {"a": Function(115, 64, 20, 2, 400), "b": Function(400, 8, 12, 8, 50),
                "callee": Function(20, 0, 0, None, 50)}
        found = figures([(Measurement(stock), Measurement(ours))])
        expected = [(1.15 * 4 * 2) ** (1 / 3), 2, 2, 0.5, 3.2, 50, 50]
        for (label, value), wanted in zip(found.items(), expected, strict=True):
            self.assertAlmostEqual(value, wanted, msg=label)

    def test_comparison(self):
        def row(stock, ours):
            return {"stock": Measurement({"k": stock}), "ours": Measurement({"k": ours})}

        results = {
            "better": row(Function(100, 20, 0, 8, 400), Function(90, 10, 0, 16, 400)),
            "worse": row(Function(100, 20, 0, 8, 400), Function(110, 30, 4, 7, 400)),
            "worst": row(Function(100, 20, 0, 8, 400), Function(160, 20, 0, 4, 700)),
            "broken": {"stock": Measurement(), "ours": Measurement(error="crash\nmore")},
        }
        with contextlib.redirect_stdout(io.StringIO()) as output:
            print_comparison(results, 1)
        text = output.getvalue()
        self.assertIn("ours fails on broken: crash\nModules that all compile: 3\n", text)
        self.assertRegex(text, r"Instructions, total +300 +360 +1.200\n")
        self.assertRegex(text, r"Code bytes, total +1,200 +1,500 +1.250\n")
        self.assertRegex(text, r"Instructions, geometric mean +1.166\n")
        self.assertRegex(text, r"instructions: 2 worse and 1 better, of 3\n +100 -> 160 +worst\n\n")
        self.assertRegex(text, r"occupancy: 2 worse and 1 better, of 3\n +8 -> 4 +worst k\n")

    def test_speedups(self):
        def row(stock, plain, release, megabytes=50, digest="same"):
            return {
                "stock": Measurement(seconds=stock, megabytes=100, digest="other"),
                "Cascade": Measurement(seconds=plain, megabytes=80, digest="same"),
                "release": Measurement(seconds=release, megabytes=megabytes, digest=digest),
            }

        broken = {**row(99, 1, 1), "Cascade": Measurement(error="crash")}
        timings = {"a": row(8, 2, 1), "b": row(1, 1, 0.5, 120, "different"), "c": broken}
        with contextlib.redirect_stdout(io.StringIO()) as output:
            speedups.print_speedups({"all": timings, "none": {}})
        self.assertEqual(
            output.getvalue().split()[-9:],
            "all 2 9.000 3.00x (2.00x) 6.00x (4.00x) 2.00x (2.00x)".split(),
        )
        self.assertEqual(speedups.memory_shares(timings), {"Cascade": 0.8, "release": 1.2})
        expected = ["the release build's output differs on b", "Cascade fails on c"]
        self.assertEqual(speedups.faults(timings), expected)
