; The code is no worse than the bounds allow.
; RUN: %llc -mcpu=gfx1100 < %s | FileCheck %s
; RUN: %llc -mcpu=gfx1100 -global-isel=0 < %s | FileCheck %s

; CHECK-LABEL: immediate:
; CHECK: buffer_load_b32 v0, v0, s[0:3], 0 offen offset:20
define i32 @immediate(ptr addrspace(8) inreg %r, i32 %i) {
  %p = addrspacecast ptr addrspace(8) %r to ptr addrspace(7)
  %q = getelementptr i32, ptr addrspace(7) %p, i32 2
  %j = add i32 %i, 3
  %s = getelementptr i32, ptr addrspace(7) %q, i32 %j
  %v = load i32, ptr addrspace(7) %s
  ret i32 %v
}

; CHECK-LABEL: strided:
; CHECK: buffer_load_b32 v0, v0, s[0:3], 0 idxen offset:12
define i32 @strided(ptr addrspace(8) inreg %r) {
  %p = addrspacecast ptr addrspace(8) %r to ptr addrspace(9)
  %q = getelementptr i8, ptr addrspace(9) %p, i32 12
  %v = load i32, ptr addrspace(9) %q
  ret i32 %v
}

; The descriptor stays scalar in a divergent loop, and through a change of the index.
; CHECK-LABEL: walk:
; CHECK-NOT: v_readfirstlane
; CHECK: s_setpc_b64
define void @walk(ptr addrspace(9) inreg %start, i32 %index) {
entry:
  %bits = ptrtoint ptr addrspace(9) %start to i192
  %wide = zext i32 %index to i192
  %field = shl i192 %wide, 32
  %both = xor i192 %bits, %field
  %record = inttoptr i192 %both to ptr addrspace(9)
  br label %loop
loop:
  %p = phi ptr addrspace(9) [ %record, %entry ], [ %next, %loop ]
  %v = load i32, ptr addrspace(9) %p
  %odd = trunc i32 %v to i1
  %near = getelementptr i32, ptr addrspace(9) %p, i32 1
  %next = select i1 %odd, ptr addrspace(9) %near, ptr addrspace(9) %start
  %done = icmp eq i32 %v, 0
  br i1 %done, label %exit, label %loop
exit:
  store i32 1, ptr addrspace(9) %next
  ret void
}

; CHECK-LABEL: merged:
; CHECK: v_readfirstlane
; CHECK: buffer_load_b128
; CHECK-NOT: buffer_load
; CHECK: s_setpc_b64
define i32 @merged(ptr addrspace(7) %p) {
  %p1 = getelementptr inbounds nuw i32, ptr addrspace(7) %p, i32 1
  %p2 = getelementptr inbounds nuw i32, ptr addrspace(7) %p, i32 2
  %p3 = getelementptr inbounds nuw i32, ptr addrspace(7) %p, i32 3
  %v2 = load i32, ptr addrspace(7) %p2
  %v0 = load i32, ptr addrspace(7) %p
  %v1 = load i32, ptr addrspace(7) %p1
  %v3 = load i32, ptr addrspace(7) %p3
  %a = xor i32 %v0, %v1
  %b = mul i32 %v2, %v3
  %c = sub i32 %a, %b
  ret i32 %c
}

; The size is a multiple of 4, so no word straddles the end.
; CHECK-LABEL: merged_halves:
; CHECK: buffer_store_b32
; CHECK-NOT: buffer_store
; CHECK: s_setpc_b64
define void @merged_halves(ptr addrspace(1) inreg %base, i64 inreg %words, i32 %i, half %a, half %b) {
  %bytes = shl i64 %words, 2
  %p = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %base, i16 0, i64 %bytes, i32 805466112)
  %low = getelementptr i32, ptr addrspace(7) %p, i32 %i
  %high = getelementptr half, ptr addrspace(7) %low, i32 1
  store half %a, ptr addrspace(7) %low, align 4
  store half %b, ptr addrspace(7) %high
  ret void
}

; CHECK-LABEL: clobbered:
; CHECK: buffer_load_b32
; CHECK: buffer_store_b32
; CHECK: buffer_load_b32
define i32 @clobbered(ptr addrspace(7) inreg %p, ptr addrspace(7) inreg %q) {
  %p1 = getelementptr inbounds nuw i32, ptr addrspace(7) %p, i32 1
  %v0 = load i32, ptr addrspace(7) %p, align 8
  store i32 0, ptr addrspace(7) %q
  %v1 = load i32, ptr addrspace(7) %p1
  %sum = add i32 %v0, %v1
  ret i32 %sum
}

; CHECK-LABEL: not_clobbered:
; CHECK: buffer_load_b64
define i32 @not_clobbered(ptr addrspace(7) inreg %p, ptr addrspace(7) inreg %q) {
  %p1 = getelementptr inbounds nuw i32, ptr addrspace(7) %p, i32 1
  %v0 = load i32, ptr addrspace(7) %p, align 8
  store i32 0, ptr addrspace(7) %q, !alias.scope !0
  %v1 = load i32, ptr addrspace(7) %p1, !noalias !0
  %sum = add i32 %v0, %v1
  ret i32 %sum
}

; CHECK-LABEL: fill:
; CHECK-COUNT-4: buffer_store_b128
; CHECK-NOT: buffer_store
; CHECK: s_setpc_b64
define void @fill(ptr addrspace(7) inreg %p) {
  call void @llvm.memset(ptr addrspace(7) align 16 %p, i8 0, i32 64, i1 false)
  ret void
}

; CHECK-LABEL: copy:
; CHECK: buffer_load_b128
; CHECK: buffer_store_b128
define void @copy(ptr addrspace(7) inreg %to, ptr addrspace(7) inreg %from, i32 %n) {
  call void @llvm.memcpy(ptr addrspace(7) %to, ptr addrspace(7) %from, i32 %n, i1 false)
  ret void
}

; CHECK-LABEL: masked:
; CHECK: buffer_load_b128
define <4 x i32> @masked(ptr addrspace(7) inreg %p, <4 x i1> %mask) {
  %v = call <4 x i32> @llvm.masked.load(ptr addrspace(7) align 16 %p, <4 x i1> %mask, <4 x i32> poison)
  ret <4 x i32> %v
}

; CHECK-LABEL: scalar:
; CHECK: s_buffer_load_b32
define amdgpu_kernel void @scalar(ptr addrspace(1) noalias readonly %base, i64 %bytes, ptr addrspace(1) %out, i32 %i) {
  %p = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %base, i16 0, i64 %bytes, i32 805466112)
  %q = getelementptr i32, ptr addrspace(7) %p, i32 %i
  %v = load i32, ptr addrspace(7) %q
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: scalar_offset:
; CHECK: buffer_load_b32 v0, v0, s[{{.*}}], s{{[0-9]+}} offen
define i32 @scalar_offset(ptr addrspace(1) inreg %base, i32 inreg %u, i32 %d) {
  %p = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %base, i16 0, i64 4096, i32 805466112)
  %row = and i32 %u, 3840
  %column = and i32 %d, 252
  %q = getelementptr i8, ptr addrspace(7) %p, i32 %row
  %s = getelementptr i8, ptr addrspace(7) %q, i32 %column
  %v = load i32, ptr addrspace(7) %s
  ret i32 %v
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
