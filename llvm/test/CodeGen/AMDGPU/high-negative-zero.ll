; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -global-isel=0 < %s | FileCheck %s

; CHECK: 0x8000
define <2 x half> @pair(half %x) {
  %pair = insertelement <2 x half> <half 0.0, half -0.0>, half %x, i32 0
  ret <2 x half> %pair
}
