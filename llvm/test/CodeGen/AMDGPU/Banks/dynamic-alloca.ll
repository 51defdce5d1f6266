; Lane t takes 40t + 1 words, then an aligned block, and calls a function with a
; frame of its own. None of them may overlap.

; DEFINE: %{launch} = --grid 4 --block 4 'u32[4]' 'u32[4]' 'u32[4]' 'u32[4]' u32=3
; RUN: %run %s -- %{launch} | FileCheck %s --match-full-lines

; CHECK: arg0: 100 101 102 103
; CHECK: arg1: 200 201 202 203
; The low bits of the aligned block's address.
; CHECK: arg2: 0 0 0 0
; The distance between two allocations with a stackrestore between them, plus 7.
; CHECK: arg3: 7 7 7 7

define internal void @fill_frame() noinline {
  %frame = alloca [64 x i32], addrspace(5)
  call void @llvm.memset(ptr addrspace(5) %frame, i8 -1, i32 256, i1 true)
  ret void
}

define amdgpu_kernel void @stack(ptr addrspace(1) %first, ptr addrspace(1) %second,
                                 ptr addrspace(1) %low_bits, ptr addrspace(1) %distance, i32 %n) {
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %words = mul i32 %t, 40
  %count = add i32 %words, 1
  %a = alloca i32, i32 %count, addrspace(5)
  %a.last = getelementptr i32, ptr addrspace(5) %a, i32 %words
  %x = add i32 %t, 100
  store volatile i32 %x, ptr addrspace(5) %a.last

  %saved = call ptr addrspace(5) @llvm.stacksave()
  %b = alloca i32, i32 %n, align 256, addrspace(5)
  %y = add i32 %t, 200
  store volatile i32 %y, ptr addrspace(5) %b
  call void @fill_frame()
  %y.back = load volatile i32, ptr addrspace(5) %b
  call void @llvm.stackrestore(ptr addrspace(5) %saved)

  %c = alloca i32, i32 %n, align 256, addrspace(5)
  call void @fill_frame()
  %x.back = load volatile i32, ptr addrspace(5) %a.last

  ; The assembly hides the alignment from the compiler.
  %b.integer = ptrtoint ptr addrspace(5) %b to i32
  %b.address = call i32 asm "", "=v,0"(i32 %b.integer)
  %c.address = ptrtoint ptr addrspace(5) %c to i32
  %low = and i32 %b.address, 255
  %gap = sub i32 %c.address, %b.address
  %marked = add i32 %gap, 7

  %p0 = getelementptr i32, ptr addrspace(1) %first, i32 %t
  %p1 = getelementptr i32, ptr addrspace(1) %second, i32 %t
  %p2 = getelementptr i32, ptr addrspace(1) %low_bits, i32 %t
  %p3 = getelementptr i32, ptr addrspace(1) %distance, i32 %t
  store i32 %x.back, ptr addrspace(1) %p0
  store i32 %y.back, ptr addrspace(1) %p1
  store i32 %low, ptr addrspace(1) %p2
  store i32 %marked, ptr addrspace(1) %p3
  ret void
}
