; RUN: llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx900 -global-isel-abort=1 < %s \
; RUN:   | FileCheck %s

; CHECK-LABEL: immediates:
; CHECK: ; use -16 0x3c00 0xffff0000 7 v{{[0-9]+}}
define void @immediates() {
  call void asm "; use $0 $1 $2 $3 $4", "I,A,C,vI,vI"(i32 -16, half 1.0, i32 -65536, i32 7, i32 99)
  ret void
}

; CHECK-LABEL: wide:
; CHECK: ; use v[0:3]
define void @wide(i128 %x) {
  call void asm "; use $0", "v"(i128 %x)
  ret void
}

; CHECK-LABEL: tied:
; CHECK: v_mov_b32_e32 v7, v0
; CHECK: ; change v7
; CHECK: v_mov_b32_e32 v0, v7
define i32 @tied(i32 %x) {
  %r = call i32 asm "; change $0", "={v7},0"(i32 %x)
  ret i32 %r
}

; CHECK-LABEL: condition:
; CHECK: s_cmp_lg_u32 s16, 0
; CHECK-NEXT: ; use scc
define void @condition(i32 inreg %x) {
  call void asm "; use $0", "{scc}"(i32 %x)
  ret void
}
