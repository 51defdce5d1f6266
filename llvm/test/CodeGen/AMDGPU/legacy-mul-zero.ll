; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -passes=instcombine -S < %s | FileCheck %s

; For an %x of 0.0 the result is +0.0; fmul gives -0.0.
; CHECK: call float @llvm.amdgcn.fmul.legacy(
define float @product(float %x) {
  %r = call float @llvm.amdgcn.fmul.legacy(float %x, float -2.0)
  ret float %r
}
