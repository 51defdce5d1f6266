; RUN: llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx906 -global-isel-abort=1 < %s \
; RUN:   | FileCheck %s

; Modifiers are found through copies from SGPRs, but the instruction reads at most one SGPR.

; CHECK-LABEL: mix:
; CHECK: v_fma_mix_f32 v0, {{-[sv][0-9]+, -v[0-9]+|-v[0-9]+, -s[0-9]+}}, v{{[0-9]+}} op_sel_hi:[1,1,0]
define float @mix(half inreg %a, half inreg %b, float %c) "denormal-fp-math-f32"="preserve-sign" {
  %na = fneg half %a
  %nb = fneg half %b
  %wa = fpext half %na to float
  %wb = fpext half %nb to float
  %r = call float @llvm.fma(float %wa, float %wb, float %c)
  ret float %r
}
