; RUN: %llc -mcpu=gfx942 < %s | FileCheck %s
; RUN: %llc -mcpu=gfx1100 < %s | FileCheck %s

; A sum of -0.5 gives 0.5, not 0.
; CHECK: v_max_f32_e64 {{.*}}|v{{[0-9]+}}|{{.*}} clamp
define float @magnitude(float %p, float %q) {
  %x = fadd nnan float %p, %q
  %abs = call float @llvm.fabs.f32(float %x)
  %max = call nnan float @llvm.maxnum.f32(float %x, float %abs)
  %r = call float @llvm.amdgcn.fmed3.f32(float %max, float 0.0, float 1.0)
  ret float %r
}
