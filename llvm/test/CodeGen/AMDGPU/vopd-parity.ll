; RUN: %llc -mcpu=gfx1100 < %s | FileCheck %s --implicit-check-not=v_dual
; RUN: %llc -mcpu=gfx1201 < %s | FileCheck %s --check-prefix=GFX12

; The sources are v0 and v2, and v1 and v3: other banks, but the same parity.
; CHECK-COUNT-2: v_add_f32
; GFX12: v_dual_add_f32
define <2 x float> @sums(float %a, float %b, float %c, float %d) {
  %x = fadd float %a, %b
  %y = fadd float %c, %d
  %first = insertelement <2 x float> poison, float %x, i32 0
  %pair = insertelement <2 x float> %first, float %y, i32 1
  ret <2 x float> %pair
}
