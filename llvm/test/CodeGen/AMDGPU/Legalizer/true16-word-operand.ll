; RUN: %run %s --processors gfx1100 -mattr=+real-true16 --waves 32 -- \
; RUN:   --grid 1 --block 1 'f32[1]' 'f16[]=2,3' | FileCheck %s

; The mixed-precision instruction takes its 16-bit operands in 32-bit registers.

; CHECK: arg0: -5{{$}}
define float @mix(half %a, half %b, float %c) noinline "denormal-fp-math-f32"="preserve-sign" {
  %x = fpext half %a to float
  %y = fpext half %b to float
  %minus = fneg float %x
  %r = call float @llvm.fma(float %minus, float %y, float %c)
  ret float %r
}

define amdgpu_kernel void @caller(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %v = load <2 x half>, ptr addrspace(1) %in
  %a = extractelement <2 x half> %v, i32 0
  %b = extractelement <2 x half> %v, i32 1
  %r = call float @mix(half %a, half %b, float 1.0)
  store float %r, ptr addrspace(1) %out
  ret void
}
