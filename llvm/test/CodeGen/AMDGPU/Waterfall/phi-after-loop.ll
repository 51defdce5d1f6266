; A waterfall loop ends its block, and the next block has a phi. The phi's copy must come after
; exec is restored, or it runs for no lane.
; RUN: %run %s -- --grid 4 --block 4 u32[]=2,3,0,0,10,20,30,40 u32=2 | FileCheck %s
; CHECK: arg0: 2 3 0 0 50 200 150 40

define amdgpu_kernel void @test(ptr addrspace(1) %data, i32 %n) {
entry:
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr [4 x i32], ptr addrspace(1) %data, i32 1, i32 %t
  %first = load i32, ptr addrspace(1) %slot
  %key = and i32 %t, 1
  %base = getelementptr i32, ptr addrspace(1) %data, i32 %key
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %base, i16 0, i64 4, i32 822243328)
  %works = icmp ult i32 %t, 3
  br i1 %works, label %before, label %done
before:
  %x = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %buffer, i32 0, i32 0, i32 0)
  br label %loop
loop:
  %i = phi i32 [0, %before], [%next, %loop]
  %product = phi i32 [%first, %before], [%new, %loop]
  %new = mul i32 %product, %x
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  %result = phi i32 [0, %entry], [%new, %loop]
  %sum = add i32 %result, %first
  store i32 %sum, ptr addrspace(1) %slot
  ret void
}
