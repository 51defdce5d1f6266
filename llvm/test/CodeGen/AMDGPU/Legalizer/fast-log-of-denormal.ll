; RUN: %run %s -- --grid 1 --block 1 'f32[1]' u32=512 | FileCheck %s

; The logarithm of 2^-140 is -97.04.

; CHECK: arg0: -97.04
define amdgpu_kernel void @logarithm(ptr addrspace(1) %out, float %x) {
  %r = call afn float @llvm.log.f32(float %x)
  store float %r, ptr addrspace(1) %out
  ret void
}
