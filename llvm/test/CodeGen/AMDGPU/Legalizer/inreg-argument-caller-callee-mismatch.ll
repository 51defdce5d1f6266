; RUN: %run %s -- --grid 1 --block 1 'u32[1]' i32=5 | FileCheck %s
; RUN: %run %s --waves 64 -global-isel=0 -- --grid 1 --block 1 'u32[1]' i32=5 | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx90a -global-isel-abort=1 < %s \
; RUN:   | FileCheck %s --check-prefix=ASM
; RUN: llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx90a -global-isel=0 < %s \
; RUN:   | FileCheck %s --check-prefix=ASM

; Caller and callee agree on the SGPR, even where s[0:3] holds the scratch descriptor, and where
; only the callee knows that it needs no implicit inputs.

; CHECK: arg0: 15{{$}}
; ASM-LABEL: triple:
; ASM: s_mul_i32 s{{[0-9]+}}, s16, 3
; ASM-LABEL: once:
; ASM: {{s_load_dword|s_mov_b32}} s16,
define hidden i32 @triple(i32 inreg %k) noinline "amdgpu-no-dispatch-ptr" "amdgpu-no-queue-ptr" {
  %r = mul i32 %k, 3
  ret i32 %r
}

define amdgpu_kernel void @once(ptr addrspace(1) %out, i32 %k) {
  %target = call ptr asm "", "=s,0"(ptr @triple)
  %r = call i32 %target(i32 inreg %k)
  store i32 %r, ptr addrspace(1) %out
  ret void
}
