; RUN: %run %s -- --grid 1 --block 1 'u32[1]' i32=16777214 i32=3 | FileCheck %s
; RUN: %run %s --waves 64 -global-isel=0 -- \
; RUN:   --grid 1 --block 1 'u32[1]' i32=16777214 i32=3 | FileCheck %s

; A float estimate would give 5592405.

; CHECK: arg0: 5592404{{$}}
define amdgpu_kernel void @share(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %n = and i32 %a, 16777215
  %d = and i32 %b, 16777215
  %r = udiv i32 %n, %d
  store i32 %r, ptr addrspace(1) %out
  ret void
}
