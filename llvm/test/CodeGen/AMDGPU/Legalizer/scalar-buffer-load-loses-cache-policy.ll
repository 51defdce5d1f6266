; RUN: llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx1030 -global-isel-abort=1 < %s \
; RUN:   | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx1030 -global-isel=0 < %s \
; RUN:   | FileCheck %s

; The vector load that replaces the scalar one keeps its cache policy.

; CHECK: buffer_load_dword {{.*}} glc
define amdgpu_kernel void @coherent(ptr addrspace(1) %out, <4 x i32> %d) {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %o = shl i32 %tid, 2
  %v = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %d, i32 %o, i32 1)
  %q = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %v, ptr addrspace(1) %q
  ret void
}
