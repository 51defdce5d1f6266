; Casts, comparisons, vectors and intrinsics.
; RUN: %with_common
; RUN: %run_one i32[]=10,11,12,13,14,15,16,17 'i32[8]' i32=1 | FileCheck %s

define internal void @read(ptr addrspace(1) %out, ptr addrspace(7) %p) alwaysinline {
  %value = load i32, ptr addrspace(7) %p
  call void @put(ptr addrspace(1) %out, i32 %value)
  ret void
}

; CHECK: arg0: {{[0-9]+}}
define amdgpu_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %data, ptr addrspace(1) %spare, i32 %one) {
  %start = call ptr addrspace(7) @buffer(ptr addrspace(1) %data, i64 16)
  %p = getelementptr i32, ptr addrspace(7) %start, i32 %one
  %other = call ptr addrspace(7) @buffer(ptr addrspace(1) %spare, i64 16)
  %yes = trunc i32 %one to i1

  ; A cast to a plain pointer gives the address, and no check. Null stays null.
  ; CHECK-SAME: {{^}} 15 15 1
  %flat = addrspacecast ptr addrspace(7) %p to ptr
  %beyond = getelementptr i32, ptr %flat, i32 4
  %unchecked = load i32, ptr %beyond
  call void @put(ptr addrspace(1) %out, i32 %unchecked)
  %record = call ptr addrspace(9) @strided(ptr addrspace(1) %data, i16 16, i64 2, i32 %one)
  %member = getelementptr i32, ptr addrspace(9) %record, i32 1
  %global = addrspacecast ptr addrspace(9) %member to ptr addrspace(1)
  call void @put.words(ptr addrspace(1) %out, ptr addrspace(1) %global, i32 1)
  %none = select i1 %yes, ptr addrspace(7) null, ptr addrspace(7) %p
  %none.flat = addrspacecast ptr addrspace(7) %none to ptr
  %is.null = icmp eq ptr %none.flat, null
  call void @put.flag(ptr addrspace(1) %out, i1 %is.null)

  ; A cast to a descriptor gives the rest of the buffer.
  ; CHECK-SAME: {{^}} 13 0
  %rest = addrspacecast ptr addrspace(7) %p to ptr addrspace(8)
  %rest.last = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %rest, i32 8, i32 0, i32 0)
  call void @put(ptr addrspace(1) %out, i32 %rest.last)
  %rest.past = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %rest, i32 12, i32 0, i32 0)
  call void @put(ptr addrspace(1) %out, i32 %rest.past)

  ; A cast to a strided pointer keeps the offset, and the index is 0.
  ; CHECK-SAME: {{^}} 4 0
  %indexed = addrspacecast ptr addrspace(7) %p to ptr addrspace(9)
  store ptr addrspace(9) %indexed, ptr addrspace(1) %spare, align 4
  call void @put.words(ptr addrspace(1) %out, ptr addrspace(1) %spare, i32 2)

  ; The base of a descriptor wraps at 48 bits, and is its address.
  ; CHECK-SAME: {{^}} 0 65536 7 8 1 0 -1
  store volatile <4 x i32> <i32 -1, i32 131071, i32 7, i32 8>, ptr addrspace(1) %spare, align 4
  %top = load volatile ptr addrspace(8), ptr addrspace(1) %spare, align 4
  %wrapped = getelementptr i8, ptr addrspace(8) %top, i32 %one
  %chosen = select i1 %yes, ptr addrspace(8) %wrapped, ptr addrspace(8) %top
  store ptr addrspace(8) %chosen, ptr addrspace(1) %spare, align 4
  call void @put.words(ptr addrspace(1) %out, ptr addrspace(1) %spare, i32 4)
  %lower = icmp ult ptr addrspace(8) %wrapped, %top
  call void @put.flag(ptr addrspace(1) %out, i1 %lower)
  %same = icmp eq ptr addrspace(8) %wrapped, %top
  call void @put.flag(ptr addrspace(1) %out, i1 %same)
  %low = ptrtoint ptr addrspace(8) %top to i32
  call void @put(ptr addrspace(1) %out, i32 %low)

  ; Equal offsets in two buffers, or in two records, are different places.
  ; CHECK-SAME: {{^}} 0 0 1 0 1
  %equal = icmp eq ptr addrspace(7) %start, %other
  call void @put.flag(ptr addrspace(1) %out, i1 %equal)
  %start.null = icmp eq ptr addrspace(7) %start, null
  call void @put.flag(ptr addrspace(1) %out, i1 %start.null)
  %after = icmp ugt ptr addrspace(7) %p, %start
  call void @put.flag(ptr addrspace(1) %out, i1 %after)
  %record0 = call ptr addrspace(9) @strided(ptr addrspace(1) %data, i16 16, i64 2, i32 0)
  %records.equal = icmp eq ptr addrspace(9) %record, %record0
  call void @put.flag(ptr addrspace(1) %out, i1 %records.equal)
  %member0 = getelementptr i32, ptr addrspace(9) %record0, i32 3
  %records.ordered = icmp ult ptr addrspace(9) %member0, %record
  call void @put.flag(ptr addrspace(1) %out, i1 %records.ordered)

  ; Vectors.
  ; CHECK-SAME: {{^}} 13 10 11
  %lanes = getelementptr i32, ptr addrspace(7) %start, <2 x i32> <i32 0, i32 3>
  %reversed = call <2 x ptr addrspace(7)> @llvm.vector.reverse(<2 x ptr addrspace(7)> %lanes)
  %lane0 = extractelement <2 x ptr addrspace(7)> %reversed, i32 0
  call void @read(ptr addrspace(1) %out, ptr addrspace(7) %lane0)
  %inserted = insertelement <2 x ptr addrspace(7)> %lanes, ptr addrspace(7) %p, i32 %one
  %differs = icmp ne <2 x ptr addrspace(7)> %inserted, %lanes
  %mixed = select <2 x i1> %differs, <2 x ptr addrspace(7)> %inserted, <2 x ptr addrspace(7)> %lanes
  %single = call <1 x ptr addrspace(7)> @llvm.vector.extract(<2 x ptr addrspace(7)> %mixed, i64 0)
  %scalar = bitcast <1 x ptr addrspace(7)> %single to ptr addrspace(7)
  call void @read(ptr addrspace(1) %out, ptr addrspace(7) %scalar)
  %picked = extractelement <2 x ptr addrspace(7)> %mixed, i32 %one
  call void @read(ptr addrspace(1) %out, ptr addrspace(7) %picked)

  ; What passes a pointer on, or only hints.
  ; CHECK-SAME: {{^}} 11 10
  %a = bitcast ptr addrspace(7) %p to ptr addrspace(7)
  %b = freeze ptr addrspace(7) %a
  %c = call ptr addrspace(7) @llvm.launder.invariant.group(ptr addrspace(7) %b)
  %d = call ptr addrspace(7) @llvm.ptr.annotation(ptr addrspace(7) %c, ptr addrspace(4) null, ptr addrspace(4) null, i32 0, ptr addrspace(4) null)
  %e = call ptr addrspace(7) @llvm.amdgcn.readfirstlane(ptr addrspace(7) %d)
  %f = call ptr addrspace(7) @llvm.amdgcn.set.inactive(ptr addrspace(7) %e, ptr addrspace(7) null)
  %g = call ptr addrspace(7) @llvm.amdgcn.strict.wwm(ptr addrspace(7) %f)
  %no.wwm = call ptr addrspace(7) @llvm.amdgcn.set.inactive(ptr addrspace(7) %g, ptr addrspace(7) null)
  %h = call ptr addrspace(7) asm "", "=v,0"(ptr addrspace(7) %no.wwm)
  call void @llvm.assume(i1 true) [ "align"(ptr addrspace(7) %h, i32 4) ]
  call void @llvm.prefetch(ptr addrspace(7) %h, i32 0, i32 3, i32 1)
  %token = call ptr @llvm.invariant.start(i64 4, ptr addrspace(7) %h)
  call void @read(ptr addrspace(1) %out, ptr addrspace(7) %h)
  call void @llvm.invariant.end(ptr %token, i64 4, ptr addrspace(7) %h)
  %masked = call ptr addrspace(7) @llvm.ptrmask(ptr addrspace(7) %p, i32 -8)
  call void @read(ptr addrspace(1) %out, ptr addrspace(7) %masked)

  ; CHECK-SAME: {{^}} 11
  %first = call ptr addrspace(8) @llvm.amdgcn.readfirstlane(ptr addrspace(8) %rest)
  %bound = call ptr addrspace(8) asm "", "=s,0"(ptr addrspace(8) %first)
  %again = addrspacecast ptr addrspace(8) %bound to ptr addrspace(7)
  call void @read(ptr addrspace(1) %out, ptr addrspace(7) %again)
  ret void
}
