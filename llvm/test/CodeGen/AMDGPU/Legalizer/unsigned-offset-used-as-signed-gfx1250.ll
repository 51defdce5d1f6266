; RUN: llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx1250 -global-isel-abort=1 < %s \
; RUN:   | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx1250 -global-isel=0 < %s \
; RUN:   | FileCheck %s

; This processor sign-extends a 32-bit offset, so the second load needs a 64-bit address.

; CHECK: global_load_b32 v{{[0-9]+}}, v{{[0-9]+}}, s[
; CHECK: global_load_b32 v{{[0-9]+}}, v[{{[0-9:]+}}], off
define amdgpu_kernel void @far(ptr addrspace(1) %out, ptr addrspace(1) %base, ptr addrspace(1) %offs) {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %po = getelementptr i32, ptr addrspace(1) %offs, i32 %tid
  %o = load i32, ptr addrspace(1) %po
  %z = zext i32 %o to i64
  %p = getelementptr i8, ptr addrspace(1) %base, i64 %z
  %v = load i32, ptr addrspace(1) %p
  %q = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %v, ptr addrspace(1) %q
  ret void
}
