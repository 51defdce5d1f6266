; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes=load-store-vectorizer -S %s | FileCheck %s

; The addresses are adjacent only as recurrences.
; CHECK-LABEL: @two_counters(
; CHECK: store <2 x i32> <i32 1, i32 2>
define void @two_counters(ptr addrspace(1) %p, i64 %step, i64 %end) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %j = phi i64 [ 1, %entry ], [ %j.next, %loop ]
  %a = getelementptr i32, ptr addrspace(1) %p, i64 %i
  %b = getelementptr i32, ptr addrspace(1) %p, i64 %j
  store i32 1, ptr addrspace(1) %a
  store i32 2, ptr addrspace(1) %b
  %i.next = add i64 %i, %step
  %j.next = add i64 %j, %step
  %done = icmp eq i64 %i, %end
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The samples cover 32 bits, in which these look adjacent.
; CHECK-LABEL: @same_low_bits(
; CHECK: store i32 1
; CHECK: store i32 2
define void @same_low_bits(ptr addrspace(1) %p, i64 %x) {
  %high = shl i64 %x, 32
  %offset = add i64 %high, 4
  %q = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  store i32 1, ptr addrspace(1) %p
  store i32 2, ptr addrspace(1) %q
  ret void
}
