; Only the whole index is in range, so its constant part stays in it.
; RUN: %run %s -- --grid 1 --block 1 u32[]=5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20 u32[1] i32=-1 \
; RUN:   | FileCheck %s
; CHECK: arg1: 6

define amdgpu_kernel void @test(ptr addrspace(4) %in, ptr addrspace(1) %out, i32 %base) {
  %loaded = load <16 x i32>, ptr addrspace(4) %in
  %vector = freeze <16 x i32> %loaded
  %index = add i32 %base, 2
  %element = extractelement <16 x i32> %vector, i32 %index
  store i32 %element, ptr addrspace(1) %out
  ret void
}
