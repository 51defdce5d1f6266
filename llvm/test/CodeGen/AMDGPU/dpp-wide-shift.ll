; RUN: %llc -mcpu=gfx1100 < %s | FileCheck %s
; RUN: %llc -mcpu=gfx1201 < %s | FileCheck %s

; There is no 64-bit shift with DPP.
; CHECK: v_mov_b32_dpp
; CHECK: v_lshlrev_b64
define i64 @shift(i32 %x, i64 %y) {
  %sx = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %x, i32 273, i32 15, i32 15, i1 true)
  %amount = zext i32 %sx to i64
  %r = shl i64 %y, %amount
  ret i64 %r
}
