; RUN: %run %s -- --grid 1 --block 1 'i64[2]' i32=-128 i32=-2147483648 i32=-1 | FileCheck %s
; RUN: %run %s --waves 64 -global-isel=0 -- \
; RUN:   --grid 1 --block 1 'i64[2]' i32=-128 i32=-2147483648 i32=-1 | FileCheck %s

; The quotient needs one more bit than the narrow operands.

; CHECK: arg0: 128 2147483648{{$}}
define amdgpu_kernel void @negate(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %divisor) {
  %a8 = trunc i32 %a to i8
  %d8 = trunc i32 %divisor to i8
  %a32 = sext i8 %a8 to i32
  %d32 = sext i8 %d8 to i32
  %q32 = sdiv i32 %a32, %d32
  %first = sext i32 %q32 to i64
  %b64 = sext i32 %b to i64
  %d64 = sext i32 %divisor to i64
  %second = sdiv i64 %b64, %d64
  %x = insertelement <2 x i64> poison, i64 %first, i32 0
  %y = insertelement <2 x i64> %x, i64 %second, i32 1
  store <2 x i64> %y, ptr addrspace(1) %out
  ret void
}
