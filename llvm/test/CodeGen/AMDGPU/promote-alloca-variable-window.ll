; As a vector, each of the 32 bytes would be a choice among 32 registers.

; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=amdgpu-promote-alloca-to-vector -S %s \
; RUN:   | FileCheck %s

; CHECK-LABEL: @wide_window
; CHECK: alloca
define <32 x i8> @wide_window(<128 x i8> %bytes, i32 %start) {
  %array = alloca [128 x i8], addrspace(5)
  store <128 x i8> %bytes, ptr addrspace(5) %array
  %place = getelementptr inbounds i8, ptr addrspace(5) %array, i32 %start
  %window = load <32 x i8>, ptr addrspace(5) %place, align 1
  ret <32 x i8> %window
}

; CHECK-LABEL: @narrow_window
; CHECK-NOT: alloca
define <2 x i32> @narrow_window(<8 x i32> %words, i32 %start) {
  %array = alloca [8 x i32], addrspace(5)
  store <8 x i32> %words, ptr addrspace(5) %array
  %place = getelementptr inbounds i32, ptr addrspace(5) %array, i32 %start
  %window = load <2 x i32>, ptr addrspace(5) %place, align 4
  ret <2 x i32> %window
}
