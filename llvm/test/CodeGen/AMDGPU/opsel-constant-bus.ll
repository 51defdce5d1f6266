; gfx942 allows one scalar operand. Stock's GlobalISel folds both negations and
; with them both scalars, which the machine verifier rejects.

; RUN: %llc -mcpu=gfx942 < %s | FileCheck %s

; CHECK: v_div_fixup_f16 v{{[0-9]+}}, {{-s[0-9]+, -v|-v[0-9]+, -[sv]}}
define half @two_negated_scalars(half inreg %a, half inreg %b, half %c) {
  %x = fneg half %a
  %y = fneg half %b
  %r = call half @llvm.amdgcn.div.fixup(half %x, half %y, half %c)
  ret half %r
}
