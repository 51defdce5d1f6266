; RUN: %run %s -- --grid 1 --block 1 'i32[1]' i32=2 i32=3 | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx942 -global-isel-abort=1 < %s \
; RUN:   | FileCheck %s --check-prefix=ASM
; RUN: llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx942 -global-isel=0 < %s \
; RUN:   | FileCheck %s --check-prefix=ASM

; The trap is an ordinary one.

; CHECK: arg0: 5{{$}}
; ASM: s_trap 2
define amdgpu_kernel void @checked_add(ptr addrspace(1) %out, i32 %a, i32 %b) {
entry:
  %s = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %a, i32 %b)
  %o = extractvalue { i32, i1 } %s, 1
  br i1 %o, label %bad, label %ok
bad:
  call void @llvm.ubsantrap(i8 7)
  unreachable
ok:
  %v = extractvalue { i32, i1 } %s, 0
  store i32 %v, ptr addrspace(1) %out
  ret void
}
