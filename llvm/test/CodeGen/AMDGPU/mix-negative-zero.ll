; RUN: %llc -mcpu=gfx942 < %s | FileCheck %s
; RUN: %llc -mcpu=gfx1100 < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -global-isel=0 < %s | FileCheck %s

; Adding +0.0 would turn a product of -0.0 into +0.0.

; CHECK-LABEL: low:
; CHECK: v_fma_mixlo_f16 v0, v0, v1, neg(0)
define half @low(float %x, float %y) {
  %product = fmul float %x, %y
  %short = fptrunc float %product to half
  ret half %short
}

; CHECK-LABEL: high:
; CHECK: v_fma_mixhi_f16 v0, v1, v2, neg(0)
define <2 x half> @high(half %low, float %x, float %y) {
  %product = fmul float %x, %y
  %short = fptrunc float %product to half
  %first = insertelement <2 x half> poison, half %low, i32 0
  %pair = insertelement <2 x half> %first, half %short, i32 1
  ret <2 x half> %pair
}
