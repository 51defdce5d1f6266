; The high word becomes a constant in a vector register after bank selection.
; RUN: %run %s -- --grid 2 --block 2 --hex u64[]=0x1122334455667788,7 | FileCheck %s
; CHECK: arg0: 0x0000000000667788 0x0000000000667788

define amdgpu_kernel void @test(ptr addrspace(1) %data) {
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i64, ptr addrspace(1) %data, i32 %t
  %x = load i64, ptr addrspace(1) %slot
  %low = and i64 %x, u0xffffff
  %first = call i64 @llvm.amdgcn.readfirstlane(i64 %low)
  store i64 %first, ptr addrspace(1) %slot
  ret void
}
