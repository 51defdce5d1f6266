; RUN: %run %s --waves 64 -- --grid 3 --block 3 'u64[3]' | FileCheck %s

; The tokens are dropped before translation.

; CHECK: arg0: 7 7 7{{$}}
define amdgpu_kernel void @first(ptr addrspace(1) %out) convergent {
  %token = call token @llvm.experimental.convergence.entry()
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %wide = zext i32 %id to i64
  %x = add i64 %wide, 7
  %r = call i64 @llvm.amdgcn.readfirstlane(i64 %x) [ "convergencectrl"(token %token) ]
  %to = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %to
  ret void
}
