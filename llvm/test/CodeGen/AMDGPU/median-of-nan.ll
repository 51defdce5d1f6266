; RUN: %llc -mcpu=gfx942 < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -global-isel=0 < %s | FileCheck %s

; If x is a NaN the result is y, but v_med3 gives the lesser of y and z.
; CHECK-LABEL: one_may_be_nan:
; CHECK-NOT: v_med3
; CHECK: s_setpc
define float @one_may_be_nan(float %a, float %b, float %c) {
  %x = fadd float %a, 1.0
  %y = fadd nnan float %b, 2.0
  %z = fadd nnan float %c, 4.0
  %low = call float @llvm.minnum(float %x, float %y)
  %high = call float @llvm.maxnum(float %x, float %y)
  %capped = call float @llvm.minnum(float %high, float %z)
  %median = call float @llvm.maxnum(float %low, float %capped)
  ret float %median
}

; CHECK-LABEL: without_nans:
; CHECK: v_med3_f32
define float @without_nans(float %x, float %y, float %z) {
  %low = call nnan float @llvm.minnum(float %x, float %y)
  %high = call nnan float @llvm.maxnum(float %x, float %y)
  %capped = call nnan float @llvm.minnum(float %high, float %z)
  %median = call nnan float @llvm.maxnum(float %low, float %capped)
  ret float %median
}
