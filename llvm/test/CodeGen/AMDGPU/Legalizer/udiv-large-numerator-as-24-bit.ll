; RUN: %run %s -- --grid 1 --block 1 'u32[1]' i32=0 i32=0 | FileCheck %s
; RUN: %run %s --waves 64 -global-isel=0 -- --grid 1 --block 1 'u32[1]' i32=0 i32=0 | FileCheck %s

; Leading ones do not make an unsigned dividend small.

; CHECK: arg0: 4294967040{{$}}
define amdgpu_kernel void @share(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %n = or i32 %a, -256
  %m = and i32 %b, 15
  %d = add i32 %m, 1
  %r = udiv i32 %n, %d
  store i32 %r, ptr addrspace(1) %out
  ret void
}
