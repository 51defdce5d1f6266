; RUN: llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx900 -global-isel-abort=1 < %s \
; RUN:   | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx900 -global-isel=0 < %s \
; RUN:   | FileCheck %s

; The arguments that find no SGPR go in the same VGPRs on both sides, so none moves.

; CHECK-LABEL: relay:
; CHECK-NOT: v_mov_b32_e32 v{{[0-3]}},
; CHECK: s_swappc_b64
declare hidden void @sink(<16 x i32> inreg, i64 inreg)
define void @relay(<16 x i32> inreg %a, i64 inreg %b) {
  call void @sink(<16 x i32> inreg %a, i64 inreg %b)
  ret void
}
