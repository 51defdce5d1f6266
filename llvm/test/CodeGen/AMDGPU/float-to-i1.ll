; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -global-isel=0 < %s | FileCheck %s

; 1.5 converts to 1, and -1.5 to -1.

; CHECK-LABEL: {{^}}unsigned:
; CHECK: v_cmp_le_f32_e32 vcc, 1.0, v0
define i1 @unsigned(float %x) {
  %bit = fptoui float %x to i1
  ret i1 %bit
}

; CHECK-LABEL: {{^}}signed:
; CHECK: v_cmp_ge_f64_e32 vcc, -1.0, v[0:1]
define i1 @signed(double %x) {
  %bit = fptosi double %x to i1
  ret i1 %bit
}
