; Three optimisations that would change a result. Each buffer holds the result through the fat
; pointer, and then that of the tempting instruction.
; RUN: %with_common
; DEFINE: %{arguments} = --grid 2 --block 2 i32[]=1,2,3,4,5,6,7,8 'i32[2]' 'i32[2]' 'i32[2]' \
; DEFINE:   i32=16 i32=537030656
; RUN: %run %t.ll --processors=gfx1100,gfx1201 -- --soffset=unchecked \
; RUN:   %{arguments} | FileCheck %s

define amdgpu_kernel void @test(ptr addrspace(1) %data, ptr addrspace(1) %addend, ptr addrspace(1) %unchecked, ptr addrspace(1) %straddling, i32 %sixteen, i32 %no.checks) {
  ; If soffset is not checked, a uniform addend there escapes the bounds.
  ; CHECK: arg1: 0 5
  %p = call ptr addrspace(7) @buffer(ptr addrspace(1) %data, i64 16)
  %past = getelementptr inbounds nuw i8, ptr addrspace(7) %p, i32 %sixteen
  %a = load i32, ptr addrspace(7) %past
  %rsrc = addrspacecast ptr addrspace(7) %p to ptr addrspace(8)
  %a.tempting = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %rsrc, i32 0, i32 %sixteen, i32 0)
  call void @pair(ptr addrspace(1) %addend, i32 %a, i32 %a.tempting)

  ; A descriptor of unknown flags may have its checks off, but a scalar load checks anyway.
  ; CHECK: arg2: 5 0
  %unknown = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %data, i16 0, i64 16, i32 %no.checks)
  %q = addrspacecast ptr addrspace(8) %unknown to ptr addrspace(7)
  %q.past = getelementptr i8, ptr addrspace(7) %q, i32 %sixteen
  %b = load i32, ptr addrspace(7) %q.past, !invariant.load !{}
  %b.tempting = call i32 @scalar.load(ptr addrspace(8) %unknown, i32 %sixteen)
  call void @pair(ptr addrspace(1) %unchecked, i32 %b, i32 %b.tempting)

  ; It also lets through a word that straddles the end, so ours rounds the size down.
  ; CHECK: arg3: 0 5
  %r = call ptr addrspace(7) @buffer(ptr addrspace(1) %data, i64 18)
  %r.last = getelementptr i8, ptr addrspace(7) %r, i32 %sixteen
  %c = load i32, ptr addrspace(7) %r.last, !invariant.load !{}
  %r.rsrc = addrspacecast ptr addrspace(7) %r to ptr addrspace(8)
  %c.tempting = call i32 @scalar.load(ptr addrspace(8) %r.rsrc, i32 %sixteen)
  call void @pair(ptr addrspace(1) %straddling, i32 %c, i32 %c.tempting)
  ret void
}

define internal i32 @scalar.load(ptr addrspace(8) %rsrc, i32 %offset) alwaysinline {
  %bits = ptrtoint ptr addrspace(8) %rsrc to i128
  %words = bitcast i128 %bits to <4 x i32>
  %value = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %words, i32 %offset, i32 0)
  ret i32 %value
}

define internal void @pair(ptr addrspace(1) %out, i32 %first, i32 %second) alwaysinline {
  store i32 %first, ptr addrspace(1) %out
  %next = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %second, ptr addrspace(1) %next
  ret void
}
