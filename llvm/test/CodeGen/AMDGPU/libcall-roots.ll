; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -passes=amdgpu-simplifylib -S < %s | FileCheck %s

; pow(-inf, 0.5) is +inf and pow(-0.0, 0.5) is +0.0.
; CHECK: call float @_Z3powff(
define float @half_power(float %x) {
  %r = call float @_Z3powff(float %x, float 0.5)
  ret float %r
}

; powr(-3, 2) is a NaN.
; CHECK: call float @_Z4powrff(
define float @square(float %x) {
  %r = call float @_Z4powrff(float %x, float 2.0)
  ret float %r
}

; rootn(-0.0, -2) is +inf.
; CHECK: call float @_Z5rootnfi(
define float @inverse_root(float %x) {
  %r = call float @_Z5rootnfi(float %x, i32 -2)
  ret float %r
}

define float @_Z4sqrtf(float %x) {
  %r = call float @llvm.sqrt.f32(float %x)
  ret float %r
}

declare float @_Z3powff(float, float)
declare float @_Z4powrff(float, float)
declare float @_Z5rootnfi(float, i32)
