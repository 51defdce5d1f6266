; RUN: %run %s -- --grid 1 --block 1 'u16[1]' 'f32[]=2051' | FileCheck %s

; To nearest, 2051 would be 2052, or 0x6802.

; CHECK: arg0: 26625{{$}}
define amdgpu_kernel void @chop(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr float, ptr addrspace(1) %in, i32 %tid
  %x = load float, ptr addrspace(1) %p
  %h = call half @llvm.fptrunc.round.f16.f32(float %x, metadata !"round.towardzero")
  %q = getelementptr half, ptr addrspace(1) %out, i32 %tid
  store half %h, ptr addrspace(1) %q
  ret void
}
