; The registers up to a function's limit are free, and those beyond it are not.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %s -o /dev/null 2>&1 | FileCheck %s

; CHECK-NOT: reserved registers
; CHECK: clobber list contains reserved registers: v32, v[29:32]{{$}}
; CHECK-NOT: clobber list contains
define amdgpu_kernel void @limit() "amdgpu-num-vgpr"="32" {
  call void asm sideeffect "s_nop 0", "~{v31},~{v[28:31]}"()
  call void asm sideeffect "s_nop 1", "~{v32},~{v[29:32]}"()
  ret void
}
