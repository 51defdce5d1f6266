; RUN: not llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -filetype=obj -o /dev/null < %s 2>&1 \
; RUN:   | FileCheck %s

; This intrinsic is selected on any processor, so the error comes when it is emitted.

; CHECK: error: {{.*}}: V_PERMLANE64_B32 is not supported on gfx942
define i32 @swap_halves(i32 %x) {
  %r = call i32 @llvm.amdgcn.permlane64(i32 %x)
  ret i32 %r
}
