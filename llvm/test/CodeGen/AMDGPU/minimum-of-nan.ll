; RUN: %llc -mcpu=gfx942 < %s | FileCheck %s

; CHECK: v_cmp_o_f32
define float @second_may_be_nan(float %x, float %y) {
  %number = fadd nnan float %x, 1.0
  %least = call float @llvm.minimum(float %number, float %y)
  ret float %least
}
