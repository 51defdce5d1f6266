; RUN: %run %s -- --grid 4 --block 4 'i16[4]' 'f32[]=70000,-70000,nan,-2.5' | FileCheck %s

; The conversion saturates, and gives zero for a NaN.

; CHECK: arg0: 32767 -32768 0 -2{{$}}
define amdgpu_kernel void @sat(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr float, ptr addrspace(1) %in, i32 %id
  %x = load float, ptr addrspace(1) %from
  %r = call i16 @llvm.fptosi.sat.i16.f32(float %x)
  %to = getelementptr i16, ptr addrspace(1) %out, i32 %id
  store i16 %r, ptr addrspace(1) %to
  ret void
}
