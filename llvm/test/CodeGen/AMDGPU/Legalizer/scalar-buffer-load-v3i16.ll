; RUN: llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx1030 -global-isel-abort=1 < %s \
; RUN:   | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx1030 -global-isel=0 < %s \
; RUN:   | FileCheck %s

; Six bytes are loaded as two words.

; CHECK: s_buffer_load_dwordx2 {{.*}}, 0x8
define amdgpu_kernel void @fetch(ptr addrspace(1) %out, <4 x i32> %d) {
  %r = call <3 x i16> @llvm.amdgcn.s.buffer.load.v3i16(<4 x i32> %d, i32 8, i32 0)
  store <3 x i16> %r, ptr addrspace(1) %out
  ret void
}
