; RUN: %llc -mcpu=gfx942 < %s | FileCheck %s
; RUN: %llc -mcpu=gfx1100 < %s | FileCheck %s

; pow(-2, 3) is -8, so the code has to find out whether %y is an odd integer.
; CHECK-LABEL: power:
; CHECK: v_trunc_f32
define float @power(float %x, float %y) {
  %r = call float @llvm.pow.f32(float %x, float %y)
  ret float %r
}
