; RUN: %llc -mcpu=gfx942 < %s | FileCheck %s
; RUN: %llc -mcpu=gfx1100 < %s | FileCheck %s

; shifted(x) + y and shifted(y) + x are different sums.
; CHECK-LABEL: crossed:
; CHECK-COUNT-2: row_shr:1
define i32 @crossed(i32 %x, i32 %y) {
  %sx = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 273, i32 15, i32 15, i1 true)
  %sy = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %y, i32 273, i32 15, i32 15, i1 true)
  %a = add i32 %sx, %y
  %b = add i32 %sy, %x
  %r = mul i32 %a, %b
  ret i32 %r
}
