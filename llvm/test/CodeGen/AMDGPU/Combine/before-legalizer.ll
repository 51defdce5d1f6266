; Each combine fires, and leaves its near misses alone. values.ll runs them.

; RUN: %llc -mcpu=gfx1100 -stop-after=amdgpu-prelegalizer-combiner < %s | FileCheck %s

; CHECK-LABEL: name: select_of_constants
; CHECK: G_SELECT
define i32 @select_of_constants(i1 %c) {
  %r = select i1 %c, i32 8, i32 7
  ret i32 %r
}

; CHECK-LABEL: name: abs
; CHECK: G_ABS
define i32 @abs(i32 %x) {
  %sign = ashr i32 %x, 31
  %sum = add i32 %sign, %x
  %r = xor i32 %sign, %sum
  ret i32 %r
}

; CHECK-LABEL: name: not_the_sign
; CHECK-NOT: G_ABS
define i32 @not_the_sign(i32 %x) {
  %sign = ashr i32 %x, 30
  %sum = add i32 %x, %sign
  %r = xor i32 %sum, %sign
  ret i32 %r
}

; CHECK-LABEL: name: constant_factors
; CHECK: G_FCONSTANT float 1.500000e+01
define float @constant_factors(float %x) {
  %y = fmul reassoc float %x, 3.0
  %r = fmul reassoc float %y, 5.0
  ret float %r
}

; CHECK-LABEL: name: one_factor_is_strict
; CHECK-COUNT-2: G_FMUL
define float @one_factor_is_strict(float %x) {
  %y = fmul float %x, 3.0
  %r = fmul reassoc float %y, 5.0
  ret float %r
}

; 2^100 * 2^100 is not a float.
; CHECK-LABEL: name: factors_overflow
; CHECK-COUNT-2: G_FMUL
define float @factors_overflow(float %x) {
  %y = fmul reassoc float %x, 0x4630000000000000
  %r = fmul reassoc float %y, 0x4630000000000000
  ret float %r
}

; CHECK-LABEL: name: copy
; CHECK-DAG: G_STORE {{.*}}(<4 x s32>),
; CHECK-DAG: G_STORE {{.*}}(<2 x s32>), {{.*}} + 16
; CHECK-DAG: G_STORE {{.*}}(s32), {{.*}} + 24
; CHECK-DAG: G_STORE {{.*}}(s16), {{.*}} + 28
; CHECK-DAG: G_STORE {{.*}}(s8), {{.*}} + 30
define void @copy(ptr addrspace(1) %to, ptr addrspace(1) %from) {
  call void @llvm.memcpy.inline(ptr addrspace(1) %to, ptr addrspace(1) %from, i32 31, i1 false)
  ret void
}

; CHECK-LABEL: name: move_loads_everything_first
; CHECK-NOT: G_STORE
; CHECK: G_LOAD {{.*}} + 80
; CHECK-COUNT-6: G_STORE {{.*}}(<4 x s32>),
define void @move_loads_everything_first(ptr addrspace(1) %to, ptr addrspace(1) %from) {
  call void @llvm.memmove(ptr addrspace(1) %to, ptr addrspace(1) %from, i32 96, i1 false)
  ret void
}

; CHECK-LABEL: name: volatile_set
; CHECK-COUNT-2: G_STORE {{.*}} (volatile store (<4 x s32>)
define void @volatile_set(ptr addrspace(1) %to, i8 %byte) {
  call void @llvm.memset(ptr addrspace(1) %to, i8 %byte, i32 32, i1 true)
  ret void
}
