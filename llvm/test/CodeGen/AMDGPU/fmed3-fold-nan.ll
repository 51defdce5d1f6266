; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -passes=instcombine -S < %s | FileCheck %s

; med3(NaN, 1, -inf) is -inf, but minnum(NaN, 1) is 1.
; CHECK-LABEL: @infinity(
; CHECK: call float @llvm.amdgcn.fmed3.f32(
define float @infinity(float %x, float %y) {
  %r = call float @llvm.amdgcn.fmed3.f32(float %x, float %y, float 0xFFF0000000000000)
  ret float %r
}

; med3(1, 2, NaN) is 1.
; CHECK-LABEL: @last_nan(
; CHECK: call float @llvm.minimumnum.f32(
define float @last_nan(float %x, float %y) "amdgpu-ieee"="false" {
  %r = call float @llvm.amdgcn.fmed3.f32(float %x, float %y, float 0x7FF8000000000000)
  ret float %r
}
