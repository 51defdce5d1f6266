; Truncated elements in another order are no vector truncate.
; RUN: %run %s -- --grid 1 --block 1 u32[]=1,2 u16[2] | FileCheck %s
; CHECK: arg1: 2 1

define amdgpu_kernel void @test(ptr addrspace(4) %in, ptr addrspace(1) %out) {
  %words = load <2 x i32>, ptr addrspace(4) %in
  %halves = trunc <2 x i32> %words to <2 x i16>
  %swapped = shufflevector <2 x i16> %halves, <2 x i16> poison, <2 x i32> <i32 1, i32 0>
  store <2 x i16> %swapped, ptr addrspace(1) %out
  ret void
}
