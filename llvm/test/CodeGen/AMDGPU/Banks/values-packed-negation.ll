; RUN: %run %s -- --grid 2 --block 2 'f32[]=2,4,6,0,8,10,12,0' 'f32[16]' | FileCheck %s

; A pair of words that is multiplied by -1 becomes a negation after the legalizer.
; CHECK: arg1: 1 2 -6 0 1 2 -6 0 1 2 -6 0 4 5 -12 0
define amdgpu_kernel void @negate(ptr addrspace(4) %in, ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %uniform = load <3 x float>, ptr addrspace(4) %in
  %uniform.product = fmul <3 x float> %uniform, <float 0.5, float 0.5, float -1.0>
  %first = getelementptr <4 x float>, ptr addrspace(1) %out, i32 %id
  store <3 x float> %uniform.product, ptr addrspace(1) %first

  %own = getelementptr <4 x float>, ptr addrspace(4) %in, i32 %id
  %divergent = load <3 x float>, ptr addrspace(4) %own
  %divergent.product = fmul <3 x float> %divergent, <float 0.5, float 0.5, float -1.0>
  %second = getelementptr <4 x float>, ptr addrspace(1) %first, i32 2
  store <3 x float> %divergent.product, ptr addrspace(1) %second
  ret void
}
