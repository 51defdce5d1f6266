; RUN: %llc -mcpu=gfx942 < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -global-isel=0 < %s | FileCheck %s

; 0.0 - 0.0 is +0.0, and a negation would give -0.0.
; CHECK-LABEL: signed_zeros:
; CHECK: v_sub_f32_e32 v0, 0, v0
define float @signed_zeros(float %x, float %y) {
  %difference = fsub float 0.0, %x
  %product = fmul float %difference, %y
  ret float %product
}

; CHECK-LABEL: negative_zero:
; CHECK: -v0
define float @negative_zero(float %x, float %y) {
  %difference = fsub float -0.0, %x
  %product = fmul float %difference, %y
  ret float %product
}
