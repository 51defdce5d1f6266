; An element that a waterfall loop reads from a scalar vector must be copied to
; the lanes inside the loop. After it, the copy would run with no lane on.

; RUN: %run %s -amdgpu-use-divergent-register-indexing -- --grid 34 --block 34 'u32[34]' \
; RUN:   u32=0,31,30,29,28,27,26,25,24,23,22,21,20,19,18,17,16,15,14,13,12,11,10,9,8,7,6,5,4,3,2,1 \
; RUN:   u32=77 | FileCheck %s --match-full-lines
; CHECK: arg0: 77 31 30 29 28 27 26 25 24 23 22 21 20 19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 77 31

define amdgpu_kernel void @lookup(ptr addrspace(1) %out, <32 x i32> %t, i32 %k) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %table = insertelement <32 x i32> %t, i32 %k, i32 0
  %i = and i32 %tid, 31
  %e = extractelement <32 x i32> %table, i32 %i
  %q = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %e, ptr addrspace(1) %q
  ret void
}
