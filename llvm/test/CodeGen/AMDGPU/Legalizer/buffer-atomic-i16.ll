; RUN: not llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx1030 -filetype=null < %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=warning
; RUN: not llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx1030 -global-isel=0 -filetype=null < %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=warning

; Buffer atomics have 32 or 64 bits.

; CHECK: error: {{.*}}llvm.amdgcn.raw.ptr.buffer.atomic.add of type i16 is not supported on gfx1030
define amdgpu_kernel void @bump(ptr addrspace(1) %out, ptr addrspace(8) %d, i16 %v) {
  %r = call i16 @llvm.amdgcn.raw.ptr.buffer.atomic.add.i16(i16 %v, ptr addrspace(8) %d, i32 8, i32 0, i32 0)
  store i16 %r, ptr addrspace(1) %out
  ret void
}
