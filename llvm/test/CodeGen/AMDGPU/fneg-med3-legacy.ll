; RUN: %llc -mcpu=gfx942 < %s | FileCheck %s
; RUN: %llc -mcpu=gfx1100 < %s | FileCheck %s

; -med3(NaN, 1, 2) is -1, but med3(NaN, -1, -2) is -2.
; CHECK-LABEL: median:
; CHECK: v_med3_f32 v0, v0, v1, v2
define float @median(float %x, float %y, float %z) {
  %m = call float @llvm.amdgcn.fmed3.f32(float %x, float %y, float %z)
  %r = fneg float %m
  ret float %r
}

; The negated product of 0 and 1 is -0.0.
; CHECK-LABEL: product:
; CHECK: v_xor_b32
define float @product(float %x, float %y) {
  %m = call float @llvm.amdgcn.fmul.legacy(float %x, float %y)
  %r = fneg float %m
  ret float %r
}
