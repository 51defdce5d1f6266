; RUN: %run %s -- --grid 4 --block 4 'u32[4]' | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx942 -global-isel-abort=1 < %s \
; RUN:   | FileCheck %s --check-prefix=ASM

; A tail call stays one only if its inreg argument is the same in all lanes.

; CHECK: arg0: 15 18 21 24{{$}}
define hidden i32 @triple(i32 inreg %k) noinline {
  %r = mul i32 %k, 3
  ret i32 %r
}

; ASM-LABEL: uniform:
; ASM-NOT: s_swappc_b64
; ASM: s_setpc_b64
define hidden i32 @uniform(i32 inreg %k) noinline {
  %next = add i32 %k, 1
  %r = tail call i32 @triple(i32 inreg %next)
  ret i32 %r
}

; ASM-LABEL: divergent:
; ASM: s_swappc_b64
define hidden i32 @divergent(i32 %k) noinline {
  %r = tail call i32 @triple(i32 inreg %k)
  ret i32 %r
}

define amdgpu_kernel void @both(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %a = call i32 @uniform(i32 inreg 4)
  %b = call i32 @divergent(i32 %id)
  %sum = add i32 %a, %b
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %sum, ptr addrspace(1) %to
  ret void
}
