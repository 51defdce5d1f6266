; RUN: %run %s -- --grid 1 --block 1 'u16[2]' f32=2051 | FileCheck %s

; The same conversion under two modes is two conversions.

; CHECK: arg0: 26626 26625{{$}}
define amdgpu_kernel void @twice(ptr addrspace(1) %out, float %x) strictfp {
  %nearest = call half @llvm.experimental.constrained.fptrunc.f16.f32(float %x,
      metadata !"round.dynamic", metadata !"fpexcept.strict")
  call void @llvm.set.rounding(i32 0) strictfp
  %chopped = call half @llvm.experimental.constrained.fptrunc.f16.f32(float %x,
      metadata !"round.dynamic", metadata !"fpexcept.strict")
  %a = insertelement <2 x half> poison, half %nearest, i32 0
  %b = insertelement <2 x half> %a, half %chopped, i32 1
  store <2 x half> %b, ptr addrspace(1) %out
  ret void
}
