; RUN: %llc -mcpu=gfx942 < %s | FileCheck %s
; RUN: %llc -mcpu=gfx1030 < %s | FileCheck %s

; The high half of the addend is the sign of %x, not zero.
; CHECK: v_ashrrev_i32
define float @add(i32 %x, float %y) {
  %high = ashr i32 %x, 16
  %f = bitcast i32 %high to float
  %r = fadd float %f, %y
  ret float %r
}
