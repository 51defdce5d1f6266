; RUN: %llc -mcpu=gfx942 < %s | FileCheck %s
; RUN: %llc -mcpu=gfx1030 < %s | FileCheck %s

; y - shifted(x): v_subrev with DPP would shift y on hardware.
; CHECK-LABEL: subtract:
; CHECK: v_mov_b32_dpp
define i32 @subtract(i32 %x, i32 %y) {
  %sx = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %x, i32 273, i32 15, i32 15, i1 true)
  %r = sub i32 %y, %sx
  ret i32 %r
}

; CHECK-LABEL: shift:
; CHECK: v_mov_b32_dpp
define i32 @shift(i32 %x, i32 %y) {
  %sx = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %x, i32 273, i32 15, i32 15, i1 true)
  %r = shl i32 %y, %sx
  ret i32 %r
}
