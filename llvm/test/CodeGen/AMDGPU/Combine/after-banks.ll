; Each combine fires, and leaves its near misses alone. values.ll and
; values-memory.ll run them.

; RUN: %llc -mcpu=gfx1100 < %s | FileCheck %s

; CHECK-LABEL: {{^}}widening_multiply_add:
; CHECK: v_mad_i64_i32
; CHECK-NOT: v_add
define i64 @widening_multiply_add(i32 %a, i32 %b, i64 %c) {
  %x = sext i32 %a to i64
  %y = sext i32 %b to i64
  %product = mul i64 %x, %y
  %r = add i64 %c, %product
  ret i64 %r
}

; CHECK-LABEL: {{^}}full_multiply_add:
; CHECK-NOT: v_add_co
; CHECK: v_mad_u64_u32
; CHECK-NOT: v_add_co
define i64 @full_multiply_add(i64 %a, i64 %b, i64 %c) {
  %product = mul i64 %a, %b
  %r = add i64 %product, %c
  ret i64 %r
}

; CHECK-LABEL: {{^}}signed_index:
; CHECK: v_mad_i64_i32 {{.*}}, 8, v[
define ptr addrspace(1) @signed_index(ptr addrspace(1) %p, i32 %i) {
  %r = getelementptr i64, ptr addrspace(1) %p, i32 %i
  ret ptr addrspace(1) %r
}

; CHECK-LABEL: {{^}}unsigned_index:
; CHECK: v_mad_u64_u32 {{.*}}, 16, v[
define i64 @unsigned_index(i64 %base, i32 %i) {
  %wide = zext i32 %i to i64
  %scaled = shl i64 %wide, 4
  %r = add i64 %base, %scaled
  ret i64 %r
}

; 2^31 is negative as a signed factor.
; CHECK-LABEL: {{^}}scale_too_large:
; CHECK-NOT: v_mad
; CHECK: s_setpc
define i64 @scale_too_large(i64 %base, i32 %i) {
  %wide = sext i32 %i to i64
  %scaled = shl i64 %wide, 31
  %r = add i64 %base, %scaled
  ret i64 %r
}

; CHECK-LABEL: {{^}}scalar_shift_into_add:
; CHECK: v_lshl_add_u32 v{{[0-9]+}}, s{{[0-9]+}}, 6, v
define i32 @scalar_shift_into_add(i32 inreg %s, i32 %v) {
  %shifted = shl i32 %s, 6
  %r = add i32 %v, %shifted
  ret i32 %r
}

; CHECK-LABEL: {{^}}scalar_shift_into_or:
; CHECK: v_lshl_or_b32 v{{[0-9]+}}, s{{[0-9]+}}, 6, v
define i32 @scalar_shift_into_or(i32 inreg %s, i32 %v) {
  %shifted = shl i32 %s, 6
  %r = or i32 %shifted, %v
  ret i32 %r
}

; CHECK-LABEL: {{^}}large_offsets_share_an_add:
; CHECK: v_add_co_u32 {{.*}}0x10000
; CHECK-NOT: v_add_co_u32
; CHECK-DAG: global_store_b32 {{.*}} offset:8
; CHECK-DAG: global_store_b32 {{.*}} offset:72
define void @large_offsets_share_an_add(ptr addrspace(1) %p, i32 %x) {
  %a = getelementptr i8, ptr addrspace(1) %p, i64 65544
  %b = getelementptr i8, ptr addrspace(1) %p, i64 65608
  store i32 %x, ptr addrspace(1) %a
  store i32 %x, ptr addrspace(1) %b
  ret void
}

; Three multiplies would cost more than the shift that they replace.
; CHECK-LABEL: {{^}}index_of_three_arrays:
; CHECK-NOT: v_mad
; CHECK: s_setpc
define void @index_of_three_arrays(ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %c, i32 %i) {
  %pa = getelementptr i32, ptr addrspace(1) %a, i32 %i
  %pb = getelementptr i32, ptr addrspace(1) %b, i32 %i
  %pc = getelementptr i32, ptr addrspace(1) %c, i32 %i
  store i32 0, ptr addrspace(1) %pa
  store i32 0, ptr addrspace(1) %pb
  store i32 0, ptr addrspace(1) %pc
  ret void
}

; CHECK-LABEL: {{^}}product_stays_outside_the_loop:
; CHECK: v_mad_u64_u32
; CHECK: Loop Header
; CHECK-NOT: v_mad
; CHECK: s_setpc
define i64 @product_stays_outside_the_loop(i32 %a, i32 %b, ptr addrspace(1) %p) {
entry:
  %x = zext i32 %a to i64
  %y = zext i32 %b to i64
  %product = mul i64 %x, %y
  br label %loop

loop:
  %value = load volatile i64, ptr addrspace(1) %p
  %sum = add i64 %value, %product
  %more = icmp ult i64 %sum, 1000
  br i1 %more, label %loop, label %exit

exit:
  ret i64 %sum
}
