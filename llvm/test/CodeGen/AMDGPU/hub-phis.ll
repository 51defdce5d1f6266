; The hub that makes an irreducible cycle reducible takes over only the phi
; inputs of the edges that it redirects. Stock gives wrong values for both
; kernels.

; DEFINE: %{launch} = --kernel two_edges --kernel self_loop --grid 4 --block 4 'u32[4]' 'u32[4]'
; RUN: %run %s -- %{launch} | FileCheck %s --match-full-lines
; RUN: %run %s -global-isel=0 --processors gfx942 -- %{launch} | FileCheck %s --match-full-lines

; Even lanes start at %a, and odd lanes at %b. %a adds 1, and %b triples. %choose
; has an edge to each of them, and takes odd values to %a.
; t = 0: 1, 2, 6, 18, 54.  t = 1 and t = 2: 3, 4, 12, 36.  t = 3: 9, 10, 30.
; CHECK: arg0: 54 36 36 30
define amdgpu_kernel void @two_edges(ptr addrspace(1) %out, ptr addrspace(1) %unused) {
entry:
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %odd = trunc i32 %t to i1
  br i1 %odd, label %b, label %a

a:
  %x = phi i32 [ %t, %entry ], [ %z, %choose ]
  %next = add i32 %x, 1
  br label %choose

b:
  %y = phi i32 [ %t, %entry ], [ %z, %choose ]
  %tripled = mul i32 %y, 3
  %more = icmp ult i32 %tripled, 20
  br i1 %more, label %choose, label %exit

choose:
  %z = phi i32 [ %next, %a ], [ %tripled, %b ]
  %z.odd = trunc i32 %z to i1
  br i1 %z.odd, label %a, label %b

exit:
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %t
  store i32 %tripled, ptr addrspace(1) %slot
  ret void
}

; %a adds 1 until it has a multiple of 4, and %b adds 5.
; t = 0: 4, 9, 12, 17.  t = 1: 6, 8, 13, 16, 21.  t = 2 is as 0, and t = 3: 8, 12, 17.
; CHECK: arg1: 17 21 17 17
define amdgpu_kernel void @self_loop(ptr addrspace(1) %unused, ptr addrspace(1) %out) {
entry:
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %odd = trunc i32 %t to i1
  br i1 %odd, label %b, label %a

a:
  %x = phi i32 [ %t, %entry ], [ %next, %a ], [ %jumped, %b ]
  %next = add i32 %x, 1
  %low = and i32 %next, 3
  %again = icmp ne i32 %low, 0
  br i1 %again, label %a, label %b

b:
  %y = phi i32 [ %t, %entry ], [ %next, %a ]
  %jumped = add i32 %y, 5
  %more = icmp ult i32 %jumped, 15
  br i1 %more, label %a, label %exit

exit:
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %t
  store i32 %jumped, ptr addrspace(1) %slot
  ret void
}
