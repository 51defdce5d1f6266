; RUN: %run %s --processors gfx1100 -mattr=+real-true16 --waves 32 -- \
; RUN:   --grid 1 --block 1 'f16[3]' 'f16[]=1,2,3,0,2,8,24,0' | FileCheck %s

; The third quotient reads the second word of each scalar register pair.

; CHECK: arg0: 0.5 0.25 0.125{{$}}
define amdgpu_kernel void @divide(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %a = load <3 x half>, ptr addrspace(1) %in, align 8
  %at = getelementptr i8, ptr addrspace(1) %in, i32 8
  %b = load <3 x half>, ptr addrspace(1) %at, align 8
  %r = fdiv <3 x half> %a, %b
  store <3 x half> %r, ptr addrspace(1) %out
  ret void
}
