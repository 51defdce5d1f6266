; A copy to LDS cannot be a direct load, which gives each lane a word of its own.
; RUN: %with_common
; RUN: %run %t.ll --processors=gfx942 -- --grid 2 --block 2 i32[]=7 'i32[2]' 'i32[2]' | FileCheck %s
; CHECK: arg1: 7 0
; CHECK: arg2: 7 7

@lds = addrspace(3) global <2 x i32> poison

define amdgpu_kernel void @test(ptr addrspace(1) %data, ptr addrspace(1) %copied, ptr addrspace(1) %direct) {
  %p = call ptr addrspace(7) @buffer(ptr addrspace(1) %data, i64 4)
  store volatile <2 x i32> zeroinitializer, ptr addrspace(3) @lds
  call void @llvm.memcpy(ptr addrspace(3) align 4 @lds, ptr addrspace(7) align 4 %p, i32 4, i1 false)
  %after.copy = load volatile <2 x i32>, ptr addrspace(3) @lds
  store <2 x i32> %after.copy, ptr addrspace(1) %copied

  call void @llvm.amdgcn.load.to.lds(ptr addrspace(7) %p, ptr addrspace(3) @lds, i32 4, i32 0, i32 0)
  %after.load = load volatile <2 x i32>, ptr addrspace(3) @lds
  store <2 x i32> %after.load, ptr addrspace(1) %direct
  ret void
}
