; RUN: llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx1250 -global-isel-abort=1 < %s \
; RUN:   | FileCheck %s

; Each operation uses its own instruction, and never the one for half.

; CHECK-LABEL: subtract:
; CHECK: v_pk_add_bf16 v0, v0, v1 neg_lo:[0,1] neg_hi:[0,1]
define <2 x bfloat> @subtract(<2 x bfloat> %a, <2 x bfloat> %b) {
  %r = fsub <2 x bfloat> %a, %b
  ret <2 x bfloat> %r
}

; CHECK-LABEL: fused:
; CHECK-COUNT-2: v_pk_fma_bf16
define <3 x bfloat> @fused(<3 x bfloat> %a, <3 x bfloat> %b, <3 x bfloat> %c) {
  %r = call <3 x bfloat> @llvm.fma(<3 x bfloat> %a, <3 x bfloat> %b, <3 x bfloat> %c)
  ret <3 x bfloat> %r
}

; CHECK-LABEL: narrow:
; CHECK: v_cvt_pk_bf16_f32 v0, v0, v1
define <2 x bfloat> @narrow(<2 x float> %a) {
  %r = fptrunc <2 x float> %a to <2 x bfloat>
  ret <2 x bfloat> %r
}

; CHECK-LABEL: reciprocal:
; CHECK: v_rcp_bf16
define bfloat @reciprocal(bfloat %a) {
  %r = call bfloat @llvm.amdgcn.rcp(bfloat %a)
  ret bfloat %r
}

; CHECK-LABEL: atomics:
; CHECK: ds_pk_add_bf16
; CHECK: ds_pk_add_f16
; CHECK: global_atomic_pk_add_bf16
; CHECK: buffer_atomic_pk_add_bf16
define void @atomics(ptr addrspace(3) %local, ptr addrspace(1) %global,
                     ptr addrspace(8) inreg %buffer, <2 x bfloat> %b, <2 x half> %h) {
  atomicrmw fadd ptr addrspace(3) %local, <2 x bfloat> %b monotonic
  atomicrmw fadd ptr addrspace(3) %local, <2 x half> %h monotonic
  atomicrmw fadd ptr addrspace(1) %global, <2 x bfloat> %b syncscope("agent") monotonic
  call <2 x bfloat> @llvm.amdgcn.raw.ptr.buffer.atomic.fadd(
      <2 x bfloat> %b, ptr addrspace(8) %buffer, i32 0, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: matrix:
; CHECK: v_wmma_bf16f32_16x16x32_bf16 v[{{[0-9:]+}}], v[0:7], v[8:15], v[16:23] neg_lo:[1,0,0]
define <8 x bfloat> @matrix(<16 x bfloat> %a, <16 x bfloat> %b, <8 x float> %c) {
  %r = call <8 x bfloat> @llvm.amdgcn.wmma.bf16f32.16x16x32.bf16(
      i1 true, <16 x bfloat> %a, i1 false, <16 x bfloat> %b, i16 0, <8 x float> %c, i1 0, i1 0)
  ret <8 x bfloat> %r
}
