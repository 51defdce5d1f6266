; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -O0 -global-isel=0 < %s | FileCheck %s --implicit-check-not=v_mov_b16

; CHECK-COUNT-2: v_perm_b32
define i64 @swap(i64 %x) {
  %swapped = call i64 @llvm.bswap(i64 %x)
  ret i64 %swapped
}
