; RUN: not llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx1030 -filetype=null < %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=warning
; RUN: not llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx1030 -global-isel=0 -filetype=null < %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=warning

; A formatted load gives 16 or 32 bits for each channel.

; CHECK: error: {{.*}}llvm.amdgcn.struct.ptr.buffer.load.format of type i8 is not supported on gfx1030
define amdgpu_kernel void @texel(ptr addrspace(1) %out, ptr addrspace(8) %d) {
  %v = call i8 @llvm.amdgcn.struct.ptr.buffer.load.format.i8(ptr addrspace(8) %d, i32 1, i32 4, i32 0, i32 0)
  store i8 %v, ptr addrspace(1) %out
  ret void
}
