; RUN: %run %s -- --grid 1 --block 1 'f32[1]' 'f32[1]' f32=-2.75 | FileCheck %s
; RUN: %run %s --waves 64 -global-isel=0 -- \
; RUN:   --grid 1 --block 1 'f32[1]' 'f32[1]' f32=-2.75 | FileCheck %s

; Both parts have the sign of the operand.

; CHECK: arg0: -0.75{{$}}
; CHECK: arg1: -2{{$}}
define amdgpu_kernel void @split(ptr addrspace(1) %frac, ptr addrspace(1) %whole, float %x) {
  %r = call { float, float } @llvm.modf.f32(float %x)
  %f = extractvalue { float, float } %r, 0
  %w = extractvalue { float, float } %r, 1
  store float %f, ptr addrspace(1) %frac
  store float %w, ptr addrspace(1) %whole
  ret void
}
