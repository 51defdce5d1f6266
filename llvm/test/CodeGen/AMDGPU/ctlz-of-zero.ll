; RUN: %llc -mcpu=gfx942 < %s | FileCheck %s

; The count for a zero is -1, which must not reach the other byte.
; CHECK-COUNT-2: s_flbit_i32_b32
; CHECK-COUNT-2: s_and_b32 {{.*}}, 0xff
define amdgpu_kernel void @bytes(ptr addrspace(1) %out, <2 x i32> %words) {
  %counts = call <2 x i32> @llvm.ctlz(<2 x i32> %words, i1 true)
  %bytes = trunc <2 x i32> %counts to <2 x i8>
  store <2 x i8> %bytes, ptr addrspace(1) %out
  ret void
}
