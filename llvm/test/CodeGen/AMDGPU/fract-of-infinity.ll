; RUN: %llc -mcpu=gfx942 < %s | FileCheck %s

; An infinity gives the bound here, and a NaN in v_fract.
; CHECK-LABEL: unchecked:
; CHECK-NOT: v_fract
; CHECK: s_setpc
define float @unchecked(float %x) {
  %whole = call float @llvm.floor(float %x)
  %part = fsub float %x, %whole
  %bounded = call float @llvm.minnum(float %part, float 0x3FEFFFFFE0000000)
  %is.nan = fcmp uno float %x, 0.0
  %result = select i1 %is.nan, float %x, float %bounded
  ret float %result
}

; CHECK-LABEL: like_opencl:
; CHECK: v_fract_f32
define float @like_opencl(float %x) {
  %whole = call float @llvm.floor(float %x)
  %part = fsub float %x, %whole
  %bounded = call float @llvm.minnum(float %part, float 0x3FEFFFFFE0000000)
  %is.nan = fcmp uno float %x, 0.0
  %finite = select i1 %is.nan, float %x, float %bounded
  %size = call float @llvm.fabs(float %x)
  %is.infinite = fcmp oeq float %size, 0x7FF0000000000000
  %result = select i1 %is.infinite, float 0.0, float %finite
  ret float %result
}
