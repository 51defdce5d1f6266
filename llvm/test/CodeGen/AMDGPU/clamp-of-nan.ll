; RUN: %llc -mcpu=gfx942 < %s | FileCheck %s
; RUN: %llc -mcpu=gfx1201 < %s | FileCheck %s

; With the minimum first, a NaN becomes the upper bound.

; CHECK-LABEL: minimum_first:
; CHECK: v_min
; CHECK-NOT: v_med3
; CHECK: s_setpc
define float @minimum_first(float %x) {
  %below = call float @llvm.minnum(float %x, float 4.0)
  %between = call float @llvm.maxnum(float %below, float 2.0)
  ret float %between
}

; CHECK-LABEL: minimum_first_to_unit:
; CHECK-NOT: clamp
; CHECK: s_setpc
define float @minimum_first_to_unit(float %x) {
  %below = call float @llvm.minnum(float %x, float 1.0)
  %between = call nnan float @llvm.maxnum(float %below, float 0.0)
  ret float %between
}

; CHECK-LABEL: maximum_first:
; CHECK: v_med3
define float @maximum_first(float %x) {
  %above = call float @llvm.maxnum(float %x, float 2.0)
  %between = call float @llvm.minnum(float %above, float 4.0)
  ret float %between
}

; CHECK-LABEL: without_nans:
; CHECK: v_med3
define float @without_nans(float %x) {
  %below = call nnan float @llvm.minnum(float %x, float 4.0)
  %between = call nnan float @llvm.maxnum(float %below, float 2.0)
  ret float %between
}
