; Lane t leaves the loop after t + 1 turns, so out[16 * t] = t. With stock's new bank selection,
; every lane stores through the last lane's pointer.
; RUN: %run %s -- --grid 3 --block 3 i32[33] | FileCheck %s
; RUN: %run %s --stock -- --grid 3 --block 3 i32[33] | FileCheck %s
; RUN: %run %s --stock --processors=gfx1100 --waves=32 --levels=2 -global-isel -new-reg-bank-select \
; RUN:   -- --grid 3 --block 3 i32[33] | FileCheck %s --check-prefix=WRONG
; CHECK: arg0: {{(0 ){16}1 (0 ){15}2$}}
; WRONG: arg0: {{(0 ){32}2$}}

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
