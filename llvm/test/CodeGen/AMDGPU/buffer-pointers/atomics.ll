; RUN: %with_common
; RUN: %run_one i32[]=5,5,5,5,5,5,5,5,5,5 u8[]=1,1,1,1,1,1,1,1,1,1,1,1 | FileCheck %s

; CHECK: arg0: {{[0-9]+}}
define amdgpu_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %data, ptr addrspace(1) %bytes) {
  %p = call ptr addrspace(7) @buffer(ptr addrspace(1) %data, i64 32)

  ; Instructions: each returns what the one before it left.
  ; CHECK-SAME: {{^}} 5 0 9 7 -3
  %a = atomicrmw uinc_wrap ptr addrspace(7) %p, i32 5 syncscope("agent") monotonic, !amdgpu.no.remote.memory !{}
  %b = atomicrmw udec_wrap ptr addrspace(7) %p, i32 9 syncscope("agent") acquire, !amdgpu.no.remote.memory !{}
  %c = atomicrmw usub_sat ptr addrspace(7) %p, i32 2 syncscope("agent") release, !amdgpu.no.remote.memory !{}
  %d = atomicrmw min ptr addrspace(7) %p, i32 -3 seq_cst, !amdgpu.no.remote.memory !{}
  %e = load atomic i32, ptr addrspace(7) %p acquire, align 4
  call void @put(ptr addrspace(1) %out, i32 %a)
  call void @put(ptr addrspace(1) %out, i32 %b)
  call void @put(ptr addrspace(1) %out, i32 %c)
  call void @put(ptr addrspace(1) %out, i32 %d)
  call void @put(ptr addrspace(1) %out, i32 %e)

  ; A weak exchange says whether it happened.
  ; CHECK-SAME: {{^}} 1 0
  %won = cmpxchg weak ptr addrspace(7) %p, i32 -3, i32 1 monotonic monotonic
  %lost = cmpxchg weak ptr addrspace(7) %p, i32 -3, i32 2 acq_rel acquire
  %won.flag = extractvalue { i32, i1 } %won, 1
  %lost.flag = extractvalue { i32, i1 } %lost, 1
  call void @put.flag(ptr addrspace(1) %out, i1 %won.flag)
  call void @put.flag(ptr addrspace(1) %out, i1 %lost.flag)

  ; Loops: ~(5 & 6), and a byte of the next word.
  %p1 = getelementptr i32, ptr addrspace(7) %p, i32 1
  atomicrmw nand ptr addrspace(7) %p1, i32 6 monotonic
  %p2 = getelementptr i8, ptr addrspace(7) %p, i32 9
  atomicrmw add ptr addrspace(7) %p2, i8 1 monotonic

  ; 1.0 + 2.0 in a half, the upper half of the word.
  %p3 = getelementptr i8, ptr addrspace(7) %p, i32 14
  store atomic i16 15360, ptr addrspace(7) %p3 monotonic, align 2
  atomicrmw fadd ptr addrspace(7) %p3, half 2.0 syncscope("agent") monotonic

  ; Types that are not integers.
  ; CHECK-SAME: {{^}} 1
  %p4 = getelementptr i32, ptr addrspace(7) %p, i32 4
  atomicrmw xchg ptr addrspace(7) %p4, ptr addrspace(1) %data monotonic
  %held = atomicrmw xchg ptr addrspace(7) %p4, double 2.0 monotonic
  %held.bits = bitcast double %held to i64
  %data.bits = ptrtoint ptr addrspace(1) %data to i64
  %kept = icmp eq i64 %held.bits, %data.bits
  call void @put.flag(ptr addrspace(1) %out, i1 %kept)

  ; Strided: the last record, and one past it. A loop ends out of bounds too.
  %record = call ptr addrspace(9) @strided(ptr addrspace(1) %data, i16 8, i64 4, i32 3)
  %past = call ptr addrspace(9) @strided(ptr addrspace(1) %data, i16 8, i64 4, i32 4)
  atomicrmw add ptr addrspace(9) %record, i64 4294967297 monotonic
  atomicrmw add ptr addrspace(9) %past, i32 1 monotonic
  atomicrmw nand ptr addrspace(9) %past, i32 1 monotonic

  ; Bytes at both ends of a buffer that is not aligned, and just outside them.
  ; CHECK-SAME: {{^}} 1 0 0
  %odd.base = getelementptr i8, ptr addrspace(1) %bytes, i32 1
  %odd = call ptr addrspace(7) @buffer(ptr addrspace(1) %odd.base, i64 5)
  %before = getelementptr i8, ptr addrspace(7) %odd, i32 -1
  %last = getelementptr i8, ptr addrspace(7) %odd, i32 4
  %after = getelementptr i8, ptr addrspace(7) %odd, i32 5
  atomicrmw add ptr addrspace(7) %before, i8 1 monotonic
  atomicrmw add ptr addrspace(7) %odd, i8 2 monotonic
  %inside = atomicrmw xchg ptr addrspace(7) %last, i8 4 monotonic
  %outside = atomicrmw xchg ptr addrspace(7) %after, i8 5 monotonic
  %missed = cmpxchg ptr addrspace(7) %after, i8 1, i8 6 monotonic monotonic
  %inside.wide = zext i8 %inside to i32
  %outside.wide = zext i8 %outside to i32
  %missed.flag = extractvalue { i8, i1 } %missed, 1
  call void @put(ptr addrspace(1) %out, i32 %inside.wide)
  call void @put(ptr addrspace(1) %out, i32 %outside.wide)
  call void @put.flag(ptr addrspace(1) %out, i1 %missed.flag)

  ; Records of two bytes.
  %half = call ptr addrspace(9) @strided(ptr addrspace(1) %bytes, i16 2, i64 4, i32 3)
  %no.half = call ptr addrspace(9) @strided(ptr addrspace(1) %bytes, i16 2, i64 4, i32 4)
  atomicrmw add ptr addrspace(9) %half, i16 1536 monotonic
  atomicrmw add ptr addrspace(9) %no.half, i16 1536 monotonic

  ; CHECK: arg1: 1 -5 261 1107296261 0 1073741824 6 6 5 5
  ; CHECK: arg2: 1 3 1 1 1 4 1 7 1 1 1 1
  ret void
}
