; RUN: %llc -mcpu=gfx1100 < %s | FileCheck %s

; Only the first byte is poison.
; CHECK: s_load_b32
; CHECK: {{s_bfe_u32|s_lshr_b32}}
define amdgpu_kernel void @bytes(ptr addrspace(1) %data) {
  %bytes = load <2 x i8>, ptr addrspace(1) %data, align 4
  %words = zext <2 x i8> %bytes to <2 x i32>
  %shifted = ashr <2 x i32> %words, <i32 -2, i32 2>
  %result = trunc <2 x i32> %shifted to <2 x i8>
  store <2 x i8> %result, ptr addrspace(1) %data
  ret void
}
