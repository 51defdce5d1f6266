; RUN: %llc -mcpu=gfx942 < %s | FileCheck %s
; RUN: %llc -mcpu=gfx1100 < %s | FileCheck %s

; Lane 0 multiplies by 1, which gives y & 0xffffff and not y.
; CHECK: v_mov_b32_dpp
; CHECK: v_mul_u32_u24_e32
define i32 @multiply(i32 %x, i32 %y) {
  %sx = call i32 @llvm.amdgcn.update.dpp.i32(i32 1, i32 %x, i32 273, i32 15, i32 15, i1 false)
  %r = call i32 @llvm.amdgcn.mul.u24.i32(i32 %sx, i32 %y)
  ret i32 %r
}
