; What holds buffer pointers leaves the stack, in the middle end. An array does in llc alone.
; RUN: opt -O2 -S %s | FileCheck %s --implicit-check-not=alloca
; RUN: %llc -mcpu=gfx1100 < %s | FileCheck %s --check-prefix=CODE
target triple = "amdgcn-amd-amdhsa"

%view = type { ptr addrspace(7), i32 }

; CHECK-LABEL: @offset_part(
; CHECK-NOT: load
define i32 @offset_part(ptr addrspace(7) %p) {
  %slot = alloca ptr addrspace(7), addrspace(5)
  store ptr addrspace(7) %p, ptr addrspace(5) %slot
  %offset = load i32, ptr addrspace(5) %slot
  ret i32 %offset
}

; CHECK-LABEL: @size_part(
; CHECK-NOT: load
define i32 @size_part(ptr addrspace(7) %p, ptr addrspace(1) %slot) {
  store ptr addrspace(7) %p, ptr addrspace(1) %slot
  %field = getelementptr i8, ptr addrspace(1) %slot, i32 12
  %size = load i32, ptr addrspace(1) %field
  ret i32 %size
}

; CHECK-LABEL: @copied(
; CHECK-NEXT: load i32, ptr addrspace(7) %p
define i32 @copied(ptr addrspace(7) %p) {
  %a = alloca %view, addrspace(5)
  %b = alloca %view, addrspace(5)
  store ptr addrspace(7) %p, ptr addrspace(5) %a
  call void @llvm.memcpy(ptr addrspace(5) %b, ptr addrspace(5) %a, i64 64, i1 false)
  %q = load ptr addrspace(7), ptr addrspace(5) %b
  %v = load i32, ptr addrspace(7) %q
  ret i32 %v
}

; CHECK-LABEL: @through_words(
; CHECK-NEXT: load i32, ptr addrspace(7) %p
define i32 @through_words(ptr addrspace(7) %p) {
  %a = alloca ptr addrspace(7), addrspace(5)
  %b = alloca ptr addrspace(7), addrspace(5)
  store ptr addrspace(7) %p, ptr addrspace(5) %a
  %words = load <8 x i32>, ptr addrspace(5) %a
  store <8 x i32> %words, ptr addrspace(5) %b
  %q = load ptr addrspace(7), ptr addrspace(5) %b
  %v = load i32, ptr addrspace(7) %q
  ret i32 %v
}

; CHECK-LABEL: @selected(
; CHECK: select i1 %c, ptr addrspace(7) %p, ptr addrspace(7) %q
define i32 @selected(ptr addrspace(7) %p, ptr addrspace(7) %q, i1 %c) {
  %a = alloca %view, addrspace(5)
  %b = alloca %view, addrspace(5)
  %copy = alloca %view, addrspace(5)
  store ptr addrspace(7) %p, ptr addrspace(5) %a
  store ptr addrspace(7) %q, ptr addrspace(5) %b
  %either = select i1 %c, ptr addrspace(5) %a, ptr addrspace(5) %b
  call void @llvm.memcpy(ptr addrspace(5) %copy, ptr addrspace(5) %either, i64 64, i1 false)
  %r = load ptr addrspace(7), ptr addrspace(5) %copy
  %v = load i32, ptr addrspace(7) %r
  ret i32 %v
}

; CODE-LABEL: indexed:
; CODE-NOT: scratch_
; CHECK-LABEL: @indexed(
; CHECK: select i1 %{{.*}}, ptr addrspace(9)
define i32 @indexed(ptr addrspace(9) %p, ptr addrspace(9) %q, ptr addrspace(9) %r, i32 %i, i32 %j) {
  %array = alloca [2 x ptr addrspace(9)], addrspace(5)
  %second = getelementptr ptr addrspace(9), ptr addrspace(5) %array, i32 1
  store ptr addrspace(9) %p, ptr addrspace(5) %array
  store ptr addrspace(9) %q, ptr addrspace(5) %second
  %written = getelementptr ptr addrspace(9), ptr addrspace(5) %array, i32 %i
  store ptr addrspace(9) %r, ptr addrspace(5) %written
  %read = getelementptr ptr addrspace(9), ptr addrspace(5) %array, i32 %j
  %s = load ptr addrspace(9), ptr addrspace(5) %read
  %v = load i32, ptr addrspace(9) %s
  ret i32 %v
}
