; RUN: %run %s -- --grid 3 --block 3 'u32[33]' | FileCheck %s

; Lane t leaves the loop with its own pointer, and stores t at out[16 * t].

; CHECK: arg0: {{(0 ){16}1 (0 ){15}2$}}
define amdgpu_kernel void @walk(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %p = phi ptr addrspace(1) [ %out, %entry ], [ %next, %loop ]
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %next = getelementptr i8, ptr addrspace(1) %p, i64 64
  %i.next = add i32 %i, 1
  %done = icmp ugt i32 %i.next, %tid
  br i1 %done, label %exit, label %loop
exit:
  store i32 %tid, ptr addrspace(1) %p
  ret void
}
