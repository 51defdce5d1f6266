; RUN: %run %s -- --grid 1 --block 1 'u16[1]' u16=0x4000 u16=0x4040 u16=0x3F80 | FileCheck %s
; RUN: %run %s --waves 64 -global-isel=0 -- \
; RUN:   --grid 1 --block 1 'u16[1]' u16=0x4000 u16=0x4040 u16=0x3F80 | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx950 -global-isel-abort=1 < %s \
; RUN:   | FileCheck %s --check-prefix=NATIVE

; 2 * 3 + 1 is 7, or 0x40E0.

; CHECK: arg0: 16608{{$}}
; NATIVE-COUNT-2: v_cvt_pk_bf16_f32
define amdgpu_kernel void @axpy(ptr addrspace(1) %out, bfloat %a, bfloat %x, bfloat %y) {
  %m = fmul bfloat %a, %x
  %s = fadd bfloat %m, %y
  store bfloat %s, ptr addrspace(1) %out
  ret void
}
