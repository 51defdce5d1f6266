; The clamp combines take their value from the operand. Stock's GlobalISel takes
; the first result of the instruction that defines it: here, element 0.

; DEFINE: %{launch} = --grid 3 --block 3 'f32[]=9,0.25,9,-3,0.5,7' 'f32[6]' f32=0.75
; RUN: %run %s -- %{launch} | FileCheck %s
; RUN: %llc -mcpu=gfx1201 < %s | FileCheck %s --check-prefix=ASM

; CHECK: arg1: 0.25 9 0 9 1 0.5{{$}}
; ASM: clamp
define amdgpu_kernel void @second_element(ptr addrspace(1) %in, ptr addrspace(1) %out, float %s) {
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr <2 x float>, ptr addrspace(1) %in, i32 %t
  %pair = load <2 x float>, ptr addrspace(1) %from
  %first = extractelement <2 x float> %pair, i32 0
  %second = extractelement <2 x float> %pair, i32 1
  %clamped = call nnan float @llvm.amdgcn.fmed3(float %second, float 0.0, float 1.0)

  ; gfx1201 computes these on the scalar unit, which has no clamp and no med3.
  ; They leave 0.75 and 2, so the factor is 1.
  %above0 = call nnan float @llvm.maxnum(float %s, float 0.0)
  %unit = call nnan float @llvm.minnum(float %above0, float 1.0)
  %above2 = call nnan float @llvm.maxnum(float %s, float 2.0)
  %median = call nnan float @llvm.minnum(float %above2, float 4.0)
  %sum = fadd float %unit, %median
  %factor = fsub float %sum, 1.75
  %scaled = fmul float %first, %factor

  %half = insertelement <2 x float> poison, float %clamped, i32 0
  %result = insertelement <2 x float> %half, float %scaled, i32 1
  %to = getelementptr <2 x float>, ptr addrspace(1) %out, i32 %t
  store <2 x float> %result, ptr addrspace(1) %to
  ret void
}
