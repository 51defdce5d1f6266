; Lane t leaves the loop after t + 1 turns, and stores t through the pointer of
; its own last turn. With -new-reg-bank-select, stock keeps that pointer scalar,
; so all lanes store through the last one.

; DEFINE: %{launch} = --grid 4 --block 4 'u32[]=9,9,9,9'
; DEFINE: %{one} = --processors gfx1100 --waves 32 --levels 2
; RUN: %run %s -- %{launch} | FileCheck %s
; RUN: %run %s %{one} -global-isel -- %{launch} | FileCheck %s
; RUN: %run %s %{one} -global-isel -new-reg-bank-select -- %{launch} | FileCheck %s
; RUN: %run %s %{one} --stock -global-isel -new-reg-bank-select -- %{launch} \
; RUN:   | FileCheck %s --check-prefix=STOCK

; CHECK: arg0: 0 1 2 3{{$}}
; STOCK: arg0: 9 9 9 {{[0-3]$}}

define amdgpu_kernel void @walk(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %p = phi ptr addrspace(1) [ %out, %entry ], [ %next, %loop ]
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %next = getelementptr i8, ptr addrspace(1) %p, i64 4
  %i.next = add i32 %i, 1
  %done = icmp ugt i32 %i.next, %tid
  br i1 %done, label %exit, label %loop
exit:
  store i32 %tid, ptr addrspace(1) %p
  ret void
}
