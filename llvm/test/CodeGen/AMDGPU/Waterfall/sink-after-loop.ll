; The copy of one element is sunk out of the loop. It must land after exec is restored.
; RUN: %run %s -- --grid 4 --block 4 u32[]=7,4,0,9,0,0,0,0,0,0,0,0 | FileCheck %s
; CHECK: arg0: 7 4 0 9 15 8 12 8 11 4 11 4

define amdgpu_kernel void @test(ptr addrspace(1) %data) {
entry:
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %key = and i32 %t, 1
  %base = getelementptr i32, ptr addrspace(1) %data, i32 %key
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %base, i16 0, i64 8, i32 822243328)
  %pair = call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %buffer, i32 0, i32 0, i32 0)
  %first = extractelement <2 x i32> %pair, i32 0
  %second = extractelement <2 x i32> %pair, i32 1
  %x = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %buffer, i32 %second, i32 0, i32 0)
  %slot = getelementptr [4 x i32], ptr addrspace(1) %data, i32 1, i32 %t
  %third = icmp eq i32 %t, 2
  br i1 %third, label %then, label %join
then:
  store volatile i32 0, ptr addrspace(1) %slot
  br label %join
join:
  %chosen = phi i32 [%first, %entry], [4, %then]
  %low = and i32 %second, 4
  %bonus = add i32 %low, %x
  %sum = add i32 %chosen, %bonus
  store i32 %sum, ptr addrspace(1) %slot
  %other = getelementptr i32, ptr addrspace(1) %slot, i32 4
  %both = add i32 %first, %second
  store i32 %both, ptr addrspace(1) %other
  ret void
}
