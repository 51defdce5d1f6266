; RUN: %run %s -- --grid 1 --block 1 'u32[]=9,9' 'u32[]=0xFFFFFFFF,1,0,0' | FileCheck %s
; RUN: %run %s --waves 64 -global-isel=0 -- \
; RUN:   --grid 1 --block 1 'u32[]=9,9' 'u32[]=0xFFFFFFFF,1,0,0' | FileCheck %s

; The wrapping add does not contribute to the carry.

; CHECK: arg0: 0 0{{$}}
define amdgpu_kernel void @carry(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %tid
  %v = load <4 x i32>, ptr addrspace(1) %p
  %a = extractelement <4 x i32> %v, i32 0
  %b = extractelement <4 x i32> %v, i32 1
  %c = extractelement <4 x i32> %v, i32 2
  %d = extractelement <4 x i32> %v, i32 3
  %lo = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %c, i32 %d)
  %cin = extractvalue { i32, i1 } %lo, 1
  %cz = zext i1 %cin to i32
  %wrap = add i32 %a, %b
  %hi = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %wrap, i32 %cz)
  %sum = extractvalue { i32, i1 } %hi, 0
  %cout = extractvalue { i32, i1 } %hi, 1
  %co = zext i1 %cout to i32
  %r0 = insertelement <2 x i32> poison, i32 %sum, i32 0
  %r1 = insertelement <2 x i32> %r0, i32 %co, i32 1
  %q = getelementptr <2 x i32>, ptr addrspace(1) %out, i32 %tid
  store <2 x i32> %r1, ptr addrspace(1) %q
  ret void
}
