; RUN: %run %s -- --grid 2 --block 2 'u64[4]' i64=-1 i64=1 | FileCheck %s
; RUN: %run %s --waves 64 -global-isel=0 -- --grid 2 --block 2 'u64[4]' i64=-1 i64=1 | FileCheck %s

; The carry of the uniform low half reaches the divergent high half.

; CHECK: arg0: 0 1 0 2{{$}}
define amdgpu_kernel void @wide(ptr addrspace(1) %out, i64 %a, i64 %narrow) {
  %b = zext i64 %narrow to i128
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %t = zext i32 %tid to i128
  %hi = shl i128 %t, 64
  %lo = zext i64 %a to i128
  %x = or i128 %hi, %lo
  %s = add i128 %x, %b
  %q = getelementptr i128, ptr addrspace(1) %out, i32 %tid
  store i128 %s, ptr addrspace(1) %q
  ret void
}
