; The high word of the constant is all ones, and so is that of the result.
; RUN: %run %s -- --grid 2 --block 2 --hex u64[]=0x100000002,7 u32=3 | FileCheck %s
; CHECK: arg0: 0xfffffffffffffffb 0xffffffffffffffff

define amdgpu_kernel void @test(ptr addrspace(1) %data, i32 %a) {
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i64, ptr addrspace(1) %data, i32 %t
  %x = load i64, ptr addrspace(1) %slot
  %lane = sext i32 %t to i64
  %uniform = zext i32 %a to i64
  %difference = sub i64 %lane, %x
  %sum = add i64 %difference, %uniform
  %result = or i64 %sum, -6
  store i64 %result, ptr addrspace(1) %slot
  ret void
}
