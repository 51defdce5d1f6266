; RUN: %llc -mcpu=gfx1201 < %s | FileCheck %s

; -0.0 is not less than 0.0, so it stays.
; CHECK-LABEL: signed_zeros:
; CHECK: v_cndmask
define float @signed_zeros(float %x) {
  %negative = fcmp olt float %x, 0.0
  %result = select i1 %negative, float 0.0, float %x
  ret float %result
}

; CHECK-LABEL: any_zero:
; CHECK: v_maximum_f32
define float @any_zero(float %x) {
  %negative = fcmp olt float %x, 0.0
  %result = select nsz i1 %negative, float 0.0, float %x
  ret float %result
}
