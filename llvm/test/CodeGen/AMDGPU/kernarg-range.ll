; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -passes=amdgpu-lower-kernel-arguments -S < %s | FileCheck %s

; The word that holds %a also holds %b and padding.
; CHECK: load i32
; CHECK-NOT: {{!range|!noundef}}
; CHECK: ret void
define amdgpu_kernel void @narrow(i8 noundef range(i8 0, 4) %a, i8 %b, ptr addrspace(1) %out) {
  %sum = add i8 %a, %b
  store i8 %sum, ptr addrspace(1) %out
  ret void
}
