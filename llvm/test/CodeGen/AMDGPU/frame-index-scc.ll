; RUN: %llc -mcpu=gfx803 < %s | FileCheck %s
; RUN: %llc -mcpu=gfx900 < %s | FileCheck %s
; RUN: %llc -mcpu=gfx1100 < %s | FileCheck %s

; The select takes %b if %c is 7; forming the address must not overwrite SCC.
; CHECK-LABEL: select_slot:
; CHECK: s_cmp_eq_u32
; CHECK-NOT: {{s_add_i32|s_addk_i32|s_lshr_b32}}
; CHECK: s_cselect_b32 s{{[0-9]+}}, s{{[0-9]+}}, s{{[0-9]+}}
define i32 @select_slot(i32 inreg %c, ptr addrspace(5) inreg %other) {
  %a = alloca [32 x i32], addrspace(5)
  %b = alloca [32 x i32], addrspace(5)
  store volatile i32 1, ptr addrspace(5) %a
  store volatile i32 2, ptr addrspace(5) %b
  %is7 = icmp eq i32 %c, 7
  %p = select i1 %is7, ptr addrspace(5) %b, ptr addrspace(5) %other
  %r = load volatile i32, ptr addrspace(5) %p
  ret i32 %r
}
