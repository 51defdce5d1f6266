; RUN: %run %s -- --grid 1 --block 1 'u64[]=0,0,3' i64=-1 i64=-1 | FileCheck %s

; The high words of both factors are known to be zero, and the overflow check leaves a 64-bit
; multiply by a power of two for the combiner after the legalizer.

; CHECK: arg0: 1 18446744073709551614 12{{$}}
define amdgpu_kernel void @products(ptr addrspace(1) %out, i64 %a, i64 %b) {
  %x = zext i64 %a to i128
  %y = zext i64 %b to i128
  %wide = mul i128 %x, %y
  store i128 %wide, ptr addrspace(1) %out
  %at = getelementptr i64, ptr addrspace(1) %out, i32 2
  %old = load volatile i64, ptr addrspace(1) %at
  %pair = call { i64, i1 } @llvm.smul.with.overflow(i64 %old, i64 4)
  %product = extractvalue { i64, i1 } %pair, 0
  %overflow = extractvalue { i64, i1 } %pair, 1
  %new = select i1 %overflow, i64 0, i64 %product
  store i64 %new, ptr addrspace(1) %at
  ret void
}
