; An insertion past the end gives poison, and must leave other registers alone.
; RUN: %run %s -- --grid 2 --block 2 'u32[32]' 'u32[]=1,2' u32=40 | FileCheck %s
; CHECK: arg1: 41 42

define amdgpu_kernel void @test(ptr addrspace(1) %vectors, ptr addrspace(1) %sums, i32 %count) {
entry:
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %vector = getelementptr <16 x i32>, ptr addrspace(1) %vectors, i32 %t
  %sum = getelementptr i32, ptr addrspace(1) %sums, i32 %t
  br label %loop

loop:
  %index = phi i32 [0, %entry], [%next, %loop]
  %before = load volatile i32, ptr addrspace(1) %sum
  %old = load volatile <16 x i32>, ptr addrspace(1) %vector
  %new = insertelement <16 x i32> %old, i32 -1, i32 %index
  store volatile <16 x i32> %new, ptr addrspace(1) %vector
  %after = add i32 %before, 1
  store volatile i32 %after, ptr addrspace(1) %sum
  %next = add i32 %index, 1
  %done = icmp eq i32 %next, %count
  br i1 %done, label %exit, label %loop

exit:
  ret void
}
