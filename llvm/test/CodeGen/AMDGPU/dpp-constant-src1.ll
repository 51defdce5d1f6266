; RUN: %llc -mcpu=gfx1100 < %s | FileCheck %s

; gfx1100 cannot encode the 2 as src1 of a DPP instruction.
; CHECK-LABEL: add_two:
; CHECK-NOT: _dpp v{{[0-9]+}}, v{{[0-9]+}}, 2
; CHECK: s_setpc_b64
define i32 @add_two(i32 %x) {
  %sx = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %x, i32 273, i32 15, i32 15, i1 true)
  %r = call i32 @llvm.uadd.sat.i32(i32 %sx, i32 2)
  ret i32 %r
}
