import contextlib
import io
import tempfile
import unittest
from pathlib import Path

from cascade import toolchain
from cascade.code_stats import Function
from cascade.comparison import print_comparison
from cascade.measure import Measurement, measure_code, measure_run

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
        self.assertEqual(found.functions["kernel"], Function(2, 200, 0, 7))
        self.assertIn(found.functions["stack"].scratch, range(400, 417))
        measure_run(llc, module, found)
        self.assertGreater(found.seconds, 0)
        self.assertIn(int(found.megabytes), range(20, 500))
        self.assertIn("unable to legalize", measure_code(llc[:-1], module).error)

    def test_comparison(self):
        def row(stock, ours):
            return {"stock": Measurement({"k": stock}), "ours": Measurement({"k": ours})}

        results = {
            "better": row(Function(100, 20, 0, 8), Function(90, 10, 0, 16)),
            "worse": row(Function(100, 20, 0, 8), Function(110, 30, 4, 7)),
            "worst": row(Function(100, 20, 0, 8), Function(160, 20, 0, 4)),
            "broken": {"stock": Measurement(), "ours": Measurement(error="crash\nmore")},
        }
        with contextlib.redirect_stdout(io.StringIO()) as output:
            print_comparison(results, 1)
        text = output.getvalue()
        self.assertIn("ours fails on broken: crash\nModules that all compile: 3\n", text)
        self.assertRegex(text, r"Instructions, total +300 +360 +1.200\n")
        self.assertRegex(text, r"instructions: 2 worse and 1 better, of 3\n +100 -> 160 +worst\n\n")
        self.assertRegex(text, r"occupancy: 2 worse and 1 better, of 3\n +8 -> 4 +worst k\n")
