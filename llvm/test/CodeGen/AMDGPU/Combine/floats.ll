; RUN: %llc -mcpu=gfx1100 < %s | FileCheck %s

; CHECK-LABEL: {{^}}lesser:
; CHECK: v_min_f32_e32 v0, v1, v0
define float @lesser(float %a, float %b) {
  %greater = fcmp nnan ogt float %a, %b
  %r = select nsz i1 %greater, float %b, float %a
  ret float %r
}

; CHECK-LABEL: {{^}}lesser_or_nan:
; CHECK: v_cndmask
define float @lesser_or_nan(float %a, float %b) {
  %greater = fcmp ogt float %a, %b
  %r = select nsz i1 %greater, float %b, float %a
  ret float %r
}

; CHECK-LABEL: {{^}}maximum_without_nans:
; CHECK: v_max_f32_e32 v0, v0, v1
; CHECK-NOT: v_max
define float @maximum_without_nans(float %a, float %b) "no-nans-fp-math"="true" {
  %r = call float @llvm.maxnum(float %a, float %b)
  ret float %r
}

; CHECK-LABEL: {{^}}unused_element:
; CHECK: v_mul_f32
; CHECK-NOT: v_mul_f32
define <2 x float> @unused_element(float %a) {
  %pair = insertelement <2 x float> poison, float %a, i32 0
  %r = fmul nnan <2 x float> %pair, splat (float 3.0)
  ret <2 x float> %r
}

; CHECK-LABEL: {{^}}reciprocals:
; CHECK-DAG: 0x3e800000
; CHECK-DAG: v_rcp_f32_e32 v{{[0-9]+}}, 0x7f000000
define float @reciprocals(ptr addrspace(1) %out) {
  %quarter = call float @llvm.amdgcn.rcp(float 4.0)
  store volatile float %quarter, ptr addrspace(1) %out
  %denormal = call float @llvm.amdgcn.rcp(float 0x47E0000000000000)
  ret float %denormal
}
