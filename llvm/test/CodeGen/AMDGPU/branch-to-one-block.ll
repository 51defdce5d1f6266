; A conditional branch with equal successors, inside an irreducible cycle. Stock
; redirects only one of its edges.

; RUN: %run %s -- --grid 4 --block 4 'u32[4]' | FileCheck %s --match-full-lines
; RUN: %run %s -global-isel=0 --processors gfx942 -- --grid 4 --block 4 'u32[4]' \
; RUN:   | FileCheck %s --match-full-lines

; Even lanes start at %a, and odd lanes at %b. %a adds 1, and %b triples.
; t = 0: 0, 1, 3, 4, 12, 13, 39.  t = 1: 1, 3, 4, 12, 13, 39.
; t = 2: 2, 3, 9, 10, 30.  t = 3: 3, 9, 10, 30.
; CHECK: arg0: 39 39 30 30
define amdgpu_kernel void @either_way(ptr addrspace(1) %out) {
entry:
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %odd = trunc i32 %t to i1
  br i1 %odd, label %b, label %a

a:
  %x = phi i32 [ %t, %entry ], [ %tripled, %back ], [ %tripled, %back ]
  %next = add i32 %x, 1
  %small = icmp ult i32 %x, 3
  br i1 %small, label %b, label %b

b:
  %y = phi i32 [ %t, %entry ], [ %next, %a ], [ %next, %a ]
  %tripled = mul i32 %y, 3
  %more = icmp ult i32 %tripled, 20
  br i1 %more, label %back, label %exit

back:
  br i1 %odd, label %a, label %a

exit:
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %t
  store i32 %tripled, ptr addrspace(1) %slot
  ret void
}
