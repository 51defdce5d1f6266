; RUN: %run %s -- --grid 3 --block 3 'i16[3]' 'i64[]=7,-100,1000' | FileCheck %s

; With the bounds crossed, the outer one always wins.

; CHECK: arg0: -40 -40 -40{{$}}
define amdgpu_kernel void @crossed(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i64, ptr addrspace(1) %in, i32 %tid
  %x = load i64, ptr addrspace(1) %p
  %a = call i64 @llvm.smax.i64(i64 %x, i64 900)
  %b = call i64 @llvm.smin.i64(i64 %a, i64 -40)
  %t = trunc i64 %b to i16
  %q = getelementptr i16, ptr addrspace(1) %out, i32 %tid
  store i16 %t, ptr addrspace(1) %q
  ret void
}
