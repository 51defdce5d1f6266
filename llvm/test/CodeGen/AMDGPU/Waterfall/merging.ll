; Adjacent accesses merge inside a loop, unless that would change which bytes are in bounds.

; RUN: %llc -mcpu=gfx942 < %s | FileCheck %s --implicit-check-not=buffer_
; RUN: %llc -mcpu=gfx1201 < %s | FileCheck %s --implicit-check-not=buffer_

; CHECK-LABEL: {{^}}intrinsics:
; CHECK: v_cmpx_eq
; CHECK: buffer_load_{{dwordx2|b64}}
; CHECK: s_cbranch_execnz
define i32 @intrinsics(ptr addrspace(8) %rsrc, i32 %offset) {
  %next = add i32 %offset, 4
  %x = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %rsrc, i32 %offset, i32 0, i32 0)
  %y = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %rsrc, i32 %next, i32 0, i32 0)
  %sum = add i32 %x, %y
  ret i32 %sum
}

; CHECK-LABEL: {{^}}scalar_loads:
; CHECK: v_cmpx_eq
; CHECK: buffer_load_{{dwordx2|b64}} v
; CHECK: s_cbranch_execnz
define i32 @scalar_loads(<4 x i32> %rsrc) {
  %x = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %rsrc, i32 8, i32 0)
  %y = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %rsrc, i32 12, i32 0)
  %sum = add i32 %x, %y
  ret i32 %sum
}

; CHECK-LABEL: {{^}}aligned_pointer:
; CHECK: v_cmpx_eq
; CHECK: buffer_load_{{dwordx2|b64}}
; CHECK: s_cbranch_execnz
define i32 @aligned_pointer(ptr addrspace(7) %p) {
  %next = getelementptr i32, ptr addrspace(7) %p, i32 1
  %x = load i32, ptr addrspace(7) %p, align 8
  %y = load i32, ptr addrspace(7) %next
  %sum = add i32 %x, %y
  ret i32 %sum
}

; With an offset of -4, the second word is in bounds, but a merged access would lose it.
; CHECK-LABEL: {{^}}exact_bounds:
; CHECK: v_cmpx_eq
; CHECK-COUNT-2: buffer_load_{{dword|b32}} v
; CHECK: s_cbranch_execnz
define i32 @exact_bounds(ptr addrspace(7) %p) {
  %next = getelementptr i32, ptr addrspace(7) %p, i32 1
  %x = load i32, ptr addrspace(7) %p
  %y = load i32, ptr addrspace(7) %next
  %sum = add i32 %x, %y
  ret i32 %sum
}

; CHECK-LABEL: {{^}}exact_bounds_in_arms:
; CHECK-COUNT-4: buffer_load_{{dword|b32}} v
define i32 @exact_bounds_in_arms(ptr addrspace(8) inreg %a, ptr addrspace(8) inreg %b, i1 %which, i32 %i) {
  %rsrc = select i1 %which, ptr addrspace(8) %a, ptr addrspace(8) %b
  %base = addrspacecast ptr addrspace(8) %rsrc to ptr addrspace(7)
  %p = getelementptr i32, ptr addrspace(7) %base, i32 %i
  %next = getelementptr i32, ptr addrspace(7) %p, i32 1
  %x = load i32, ptr addrspace(7) %p
  %y = load i32, ptr addrspace(7) %next
  %sum = add i32 %x, %y
  ret i32 %sum
}
