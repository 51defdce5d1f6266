; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -passes=amdgpu-promote-alloca -S < %s | FileCheck %s

; The store goes to element %i, not to element 0.
; CHECK: @llvm.launder.invariant.group.p3(ptr addrspace(3) %element)
define amdgpu_kernel void @launder(i32 %i) "amdgpu-flat-work-group-size"="64,64" {
  %array = alloca [4 x i32], addrspace(5)
  %element = getelementptr inbounds [4 x i32], ptr addrspace(5) %array, i32 0, i32 %i
  %p = call ptr addrspace(5) @llvm.launder.invariant.group.p5(ptr addrspace(5) %element)
  store i32 1, ptr addrspace(5) %p
  ret void
}
