; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -passes=amdgpu-uniform-intrinsic-combine -S < %s | FileCheck %s

; Lanes leave in different iterations, so the last ballot combines different values.
; CHECK: exit:
; CHECK: zext i1 %any to i32
define amdgpu_kernel void @after_loop(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %odd = trunc i32 %i to i1
  %votes = call i32 @llvm.amdgcn.ballot.i32(i1 %odd)
  %even = icmp eq i32 %votes, 0
  %next = add i32 %i, 1
  %done = icmp eq i32 %i, %id
  br i1 %done, label %exit, label %loop

exit:
  %all = call i32 @llvm.amdgcn.ballot.i32(i1 %even)
  %any = icmp ne i32 %all, 0
  %r = zext i1 %any to i32
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %p
  ret void
}
