; RUN: %run %s -- --grid 1 --block 1 'u32[1]' f32=2 | FileCheck %s
; RUN: %run %s --waves 64 -global-isel=0 -- --grid 1 --block 1 'u32[1]' f32=2 | FileCheck %s

; A vector instruction computes the operand: 6.0, whose bits reversed are 0x302.

; CHECK: arg0: 770{{$}}
define amdgpu_kernel void @scaled(ptr addrspace(1) %out, float %x) {
  %y = fmul float %x, 3.0
  %b = bitcast float %y to i32
  %r = call i32 asm sideeffect "s_brev_b32 $0, $1", "=s,s"(i32 %b)
  store i32 %r, ptr addrspace(1) %out
  ret void
}
