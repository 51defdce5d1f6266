; No pass changes which bytes are in bounds. There is memory on both sides of each buffer.
; RUN: %with_common
; DEFINE: %{arguments} = i32[]=1,2,3,4,5,6,7,8 u8[]=1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16 \
; DEFINE:   i32=-4 i64=6
; RUN: %run_one %{arguments} | FileCheck %s
; RUN: opt -O3 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 %t.ll -S | sed 's/"target-cpu"="gfx942"//' > %t.opt.ll
; RUN: %run %t.opt.ll --levels=3 -- --grid 1 --block 1 'i32[128]' %{arguments} | FileCheck %s

; CHECK: arg0: {{[0-9]+}}
define amdgpu_kernel void @test(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %words, ptr addrspace(1) noalias %bytes, i32 %minus4, i64 %six) {
entry:
  %base = getelementptr i32, ptr addrspace(1) %words, i32 2
  %buffer = call ptr addrspace(7) @buffer(ptr addrspace(1) %base, i64 16)

  ; Neighbours, of which the first is before the start.
  ; CHECK-SAME: {{^}} 0 3
  %p0 = getelementptr i8, ptr addrspace(7) %buffer, i32 %minus4
  %p1 = getelementptr i8, ptr addrspace(7) %p0, i32 4
  %w0 = load i32, ptr addrspace(7) %p0
  %w1 = load i32, ptr addrspace(7) %p1
  call void @put(ptr addrspace(1) %out, i32 %w0)
  call void @put(ptr addrspace(1) %out, i32 %w1)

  ; A vector there.
  ; CHECK-SAME: {{^}} 5
  %vector = load <4 x i32>, ptr addrspace(7) %p0, align 4
  %last = extractelement <4 x i32> %vector, i32 3
  call void @put(ptr addrspace(1) %out, i32 %last)

  ; Bytes of an aligned word that straddles the end: 5 + 6 + 0 + 0.
  ; CHECK-SAME: {{^}} 11
  %short = call ptr addrspace(7) @buffer(ptr addrspace(1) %bytes, i64 %six)
  %b0.p = getelementptr inbounds i8, ptr addrspace(7) %short, i32 4
  %b1.p = getelementptr inbounds i8, ptr addrspace(7) %short, i32 5
  %b2.p = getelementptr inbounds i8, ptr addrspace(7) %short, i32 6
  %b3.p = getelementptr inbounds i8, ptr addrspace(7) %short, i32 7
  %b0 = load i8, ptr addrspace(7) %b0.p, align 4
  %b1 = load i8, ptr addrspace(7) %b1.p
  %b2 = load i8, ptr addrspace(7) %b2.p, align 2
  %b3 = load i8, ptr addrspace(7) %b3.p
  %b01 = add i8 %b0, %b1
  %b23 = add i8 %b2, %b3
  %sum = add i8 %b01, %b23
  %sum.wide = zext i8 %sum to i32
  call void @put(ptr addrspace(1) %out, i32 %sum.wide)

  ; The same bytes put together, and an unaligned vector over the end: 0x0605 and 0x0C0B.
  ; CHECK-SAME: {{^}} 1541 3083
  %z0 = zext i8 %b0 to i32
  %z1 = zext i8 %b1 to i32
  %z2 = zext i8 %b2 to i32
  %z3 = zext i8 %b3 to i32
  %s1 = shl i32 %z1, 8
  %s2 = shl i32 %z2, 16
  %s3 = shl i32 %z3, 24
  %o1 = or i32 %z0, %s1
  %o2 = or i32 %o1, %s2
  %o3 = or i32 %o2, %s3
  call void @put(ptr addrspace(1) %out, i32 %o3)
  %twelve = call ptr addrspace(7) @buffer(ptr addrspace(1) %bytes, i64 12)
  %tail.p = getelementptr i8, ptr addrspace(7) %twelve, i32 10
  %tail = load <4 x i8>, ptr addrspace(7) %tail.p, align 1
  %tail.word = bitcast <4 x i8> %tail to i32
  call void @put(ptr addrspace(1) %out, i32 %tail.word)

  ; A store that vanishes is not forwarded: in a block, across blocks, or round a loop.
  ; CHECK-SAME: {{^}} 0 0 0
  store i32 50, ptr addrspace(7) %p0
  %reloaded = load i32, ptr addrspace(7) %p0
  call void @put(ptr addrspace(1) %out, i32 %reloaded)
  %is.negative = icmp slt i32 %minus4, 0
  br i1 %is.negative, label %then, label %join
then:
  store i32 51, ptr addrspace(7) %p0
  br label %join
join:
  %joined = load i32, ptr addrspace(7) %p0
  call void @put(ptr addrspace(1) %out, i32 %joined)
  br label %loop
loop:
  %i = phi i64 [ 0, %join ], [ %next, %loop ]
  %old = load i32, ptr addrspace(7) %p0
  %new = add i32 %old, 1
  store i32 %new, ptr addrspace(7) %p0
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %six
  br i1 %done, label %exit, label %loop
exit:
  call void @put(ptr addrspace(1) %out, i32 %old)

  ; Two sizes of one buffer do not stand in for each other, nor does a plain pointer.
  ; CHECK-SAME: {{^}} 0 60 60
  %small = call ptr addrspace(7) @buffer(ptr addrspace(1) %base, i64 4)
  %in.large = getelementptr i32, ptr addrspace(7) %buffer, i32 2
  %in.small = getelementptr i32, ptr addrspace(7) %small, i32 2
  store i32 60, ptr addrspace(7) %in.large
  %through.small = load i32, ptr addrspace(7) %in.small
  store i32 61, ptr addrspace(7) %in.small
  %through.large = load i32, ptr addrspace(7) %in.large
  %plain = addrspacecast ptr addrspace(7) %in.small to ptr
  %through.plain = load i32, ptr %plain
  call void @put(ptr addrspace(1) %out, i32 %through.small)
  call void @put(ptr addrspace(1) %out, i32 %through.large)
  call void @put(ptr addrspace(1) %out, i32 %through.plain)

  ; A strided pointer is checked by its index.
  ; CHECK-SAME: {{^}} 6 0
  %record1 = call ptr addrspace(9) @strided(ptr addrspace(1) %base, i16 8, i64 2, i32 1)
  %record2 = call ptr addrspace(9) @strided(ptr addrspace(1) %base, i16 8, i64 2, i32 2)
  %member = getelementptr i32, ptr addrspace(9) %record1, i32 1
  %inside = load i32, ptr addrspace(9) %member
  %outside = load i32, ptr addrspace(9) %record2
  store i32 70, ptr addrspace(9) %record2
  call void @put(ptr addrspace(1) %out, i32 %inside)
  call void @put(ptr addrspace(1) %out, i32 %outside)

  ; Neighbouring stores over the start.
  ; CHECK: arg1: 1 2 81 4 60 6 7 8
  store i32 80, ptr addrspace(7) %p0
  store i32 81, ptr addrspace(7) %p1
  ret void
}
