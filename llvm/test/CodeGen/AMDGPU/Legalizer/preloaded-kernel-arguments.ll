; RUN: llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx942 -global-isel-abort=1 < %s \
; RUN:   | FileCheck %s

; Arguments come from the SGPRs that mirror the segment. The hidden one starts at a multiple of 8.

; CHECK-LABEL: preloaded:
; CHECK: .p2align 8
; CHECK-NOT: s_load
; CHECK-DAG: s_lshr_b32 s{{[0-9]+}}, s4, 16
; CHECK-DAG: s_add_i32 s{{[0-9]+}}, s{{[0-9]+}}, s6
; CHECK: global_store_dword {{.*}}, s[2:3]
; CHECK: .amdhsa_user_sgpr_kernarg_preload_length 5
define amdgpu_kernel void @preloaded(ptr addrspace(1) inreg %out, i8 inreg %unused, i16 inreg %x,
                                     i32 inreg "amdgpu-hidden-argument" %blocks) #0 {
  %wide = zext i16 %x to i32
  %sum = add i32 %wide, %blocks
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-queue-ptr" }
