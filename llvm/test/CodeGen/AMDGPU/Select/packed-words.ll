; Swaps, splats and negations of a pair of floats become modifiers. values.ll
; runs them.

; RUN: %llc -mcpu=gfx942 < %s | FileCheck %s --implicit-check-not=v_mov --implicit-check-not=v_xor

; CHECK-LABEL: {{^}}swap:
; CHECK: v_pk_mul_f32 {{.*}} op_sel:[1,0] op_sel_hi:[0,1]
define <2 x float> @swap(ptr addrspace(1) %p, <2 x float> %b) {
  %a = load <2 x float>, ptr addrspace(1) %p
  %x = shufflevector <2 x float> %a, <2 x float> poison, <2 x i32> <i32 1, i32 0>
  %r = fmul <2 x float> %x, %b
  ret <2 x float> %r
}

; CHECK-LABEL: {{^}}splat:
; CHECK: v_pk_mul_f32 {{.*}} op_sel_hi:[1,0]
define <2 x float> @splat(<2 x float> %a, float %b) {
  %one = insertelement <2 x float> poison, float %b, i32 0
  %x = shufflevector <2 x float> %one, <2 x float> poison, <2 x i32> zeroinitializer
  %r = fmul <2 x float> %a, %x
  ret <2 x float> %r
}

; CHECK-LABEL: {{^}}subtract:
; CHECK: v_pk_add_f32 {{.*}} neg_lo:[0,1] neg_hi:[0,1]
define <2 x float> @subtract(<2 x float> %a, <2 x float> %b) {
  %r = fsub <2 x float> %a, %b
  ret <2 x float> %r
}

; CHECK-LABEL: {{^}}negate_high:
; CHECK: v_pk_mul_f32 {{.*\]}} neg_hi:[1,0]
define <2 x float> @negate_high(<2 x float> %a, <2 x float> %b) {
  %high = extractelement <2 x float> %a, i32 1
  %negated = fneg float %high
  %x = insertelement <2 x float> %a, float %negated, i32 1
  %r = fmul <2 x float> %x, %b
  ret <2 x float> %r
}
