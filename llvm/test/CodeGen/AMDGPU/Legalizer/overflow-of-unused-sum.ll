; RUN: %run %s -- --grid 1 --block 1 'i16[]=32767,5,-32768,0' | FileCheck %s

; CHECK: arg0: 1 0 0 0{{$}}
define amdgpu_kernel void @overflows(ptr addrspace(1) %data) {
  %x = load <3 x i16>, ptr addrspace(1) %data
  %both = call { <3 x i16>, <3 x i1> } @llvm.sadd.with.overflow(<3 x i16> %x, <3 x i16> splat (i16 9))
  %flags = extractvalue { <3 x i16>, <3 x i1> } %both, 1
  %wide = zext <3 x i1> %flags to <3 x i16>
  store <3 x i16> %wide, ptr addrspace(1) %data
  ret void
}
