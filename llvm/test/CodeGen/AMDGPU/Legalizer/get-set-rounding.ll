; RUN: %run %s -- --grid 1 --block 1 'i32[3]' i32=8 | FileCheck %s
; RUN: %run %s --waves 64 -global-isel=0 -- --grid 1 --block 1 'i32[3]' i32=8 | FileCheck %s

; The kernel starts in mode 1, to nearest. Mode 0 is toward zero, and mode 8 is the first
; of those that differ for float and double.

; CHECK: arg0: 1 8 0{{$}}
define amdgpu_kernel void @modes(ptr addrspace(1) %out, i32 %mode) strictfp {
  %first = call i32 @llvm.get.rounding() strictfp
  call void @llvm.set.rounding(i32 %mode) strictfp
  %second = call i32 @llvm.get.rounding() strictfp
  call void @llvm.set.rounding(i32 0) strictfp
  %third = call i32 @llvm.get.rounding() strictfp
  %a = insertelement <3 x i32> poison, i32 %first, i32 0
  %b = insertelement <3 x i32> %a, i32 %second, i32 1
  %c = insertelement <3 x i32> %b, i32 %third, i32 2
  store <3 x i32> %c, ptr addrspace(1) %out, align 4
  ret void
}
