; RUN: %run %s --stock --processors=gfx942 -- --grid 1 --block 1 i32[1] i16=5 i32=7 | FileCheck %s
; CHECK: arg0: 12
define amdgpu_kernel void @k(ptr addrspace(1) inreg %out, i16 inreg %a, i32 %b) {
  %wide = zext i16 %a to i32
  %sum = add i32 %wide, %b
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
