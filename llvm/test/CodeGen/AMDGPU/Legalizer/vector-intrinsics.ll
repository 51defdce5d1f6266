; RUN: %run %s --waves 64 -- --grid 1 --block 1 'u32[14]' 'u32[]=0,6,0,8' i32=2 | FileCheck %s

; In order: compress, splice, the lanes below 2 as a mask, the zeros in front, and the carryless
; square of 6.

; CHECK: arg0: 6 8 9 9 8 6 8 9 1 1 0 0 1 20{{$}}
define amdgpu_kernel void @vectors(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) {
  %v = load <4 x i32>, ptr addrspace(1) %in
  %set = icmp ne <4 x i32> %v, zeroinitializer
  %packed = call <4 x i32> @llvm.experimental.vector.compress(
      <4 x i32> %v, <4 x i1> %set, <4 x i32> splat (i32 9))
  %spliced = call <4 x i32> @llvm.vector.splice.right(<4 x i32> %v, <4 x i32> %packed, i32 1)
  %active = call <4 x i1> @llvm.get.active.lane.mask(i32 0, i32 %n)
  %mask = zext <4 x i1> %active to <4 x i32>
  %zeros = call i32 @llvm.experimental.cttz.elts(<4 x i1> %set, i1 false)
  %six = extractelement <4 x i32> %v, i32 1
  %square = call i32 @llvm.clmul(i32 %six, i32 %six)
  %a = call <14 x i32> @llvm.vector.insert(<14 x i32> poison, <4 x i32> %packed, i64 0)
  %b = call <14 x i32> @llvm.vector.insert(<14 x i32> %a, <4 x i32> %spliced, i64 4)
  %c = call <14 x i32> @llvm.vector.insert(<14 x i32> %b, <4 x i32> %mask, i64 8)
  %d = insertelement <14 x i32> %c, i32 %zeros, i32 12
  %e = insertelement <14 x i32> %d, i32 %square, i32 13
  store <14 x i32> %e, ptr addrspace(1) %out, align 4
  ret void
}
