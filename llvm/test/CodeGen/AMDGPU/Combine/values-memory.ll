; The values that the combines on memory accesses give.

; RUN: %run %s -- --grid 2 --block 2 'u8[34]' 'u8[34]' \
; RUN:   'u8[]=1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32' \
; RUN:   'u32[]=1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26' \
; RUN:   'u32[]=11,22,33,44' 'u32[4]' i64=65536 u8=171 | FileCheck %s --match-full-lines

@first = internal addrspace(3) global [64 x i32] poison, align 16
@second = internal addrspace(3) global [2 x [4 x i32]] poison

define amdgpu_kernel void @memory(ptr addrspace(1) %copy, ptr addrspace(1) %fill,
                                  ptr addrspace(1) %bytes, ptr addrspace(1) %words,
                                  ptr addrspace(1) %far, ptr addrspace(1) %out,
                                  i64 %distance, i8 %byte) {
  ; 31 bytes at an odd address take one access of each size.
  ; CHECK: arg0: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 0 0
  %copy.odd = getelementptr i8, ptr addrspace(1) %copy, i32 1
  call void @llvm.memcpy(ptr addrspace(1) %copy.odd, ptr addrspace(1) %bytes, i32 31, i1 false)

  ; CHECK: arg1: 0 {{(171 ){31}[0]}} 0
  %fill.odd = getelementptr i8, ptr addrspace(1) %fill, i32 1
  call void @llvm.memset(ptr addrspace(1) %fill.odd, i8 %byte, i32 31, i1 false)

  ; The ranges overlap, and are longer than a group of a memcpy.
  ; CHECK: arg3: 1 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 26
  %words.next = getelementptr i32, ptr addrspace(1) %words, i32 1
  call void @llvm.memmove(ptr addrspace(1) %words.next, ptr addrspace(1) %words, i32 96, i1 false)

  ; Large offsets of both signs: far[t + 2] + 100 * far[t].
  ; CHECK: arg5: 1133 2244 7 8
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %lane = getelementptr i32, ptr addrspace(1) %far, i32 %t
  %back = sub i64 0, %distance
  %below = getelementptr i8, ptr addrspace(1) %lane, i64 %back
  %up = getelementptr i8, ptr addrspace(1) %below, i64 65544
  %above = getelementptr i8, ptr addrspace(1) %up, i64 %distance
  %down = getelementptr i8, ptr addrspace(1) %above, i64 -8
  %further = getelementptr i8, ptr addrspace(1) %down, i64 -65536
  %x = load i32, ptr addrspace(1) %up
  %y = load i32, ptr addrspace(1) %further
  %hundreds = mul i32 %y, 100
  %sum = add i32 %x, %hundreds
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %t
  store i32 %sum, ptr addrspace(1) %slot

  ; second[t][t] = t + 7, read back through constant addresses.
  store volatile i32 0, ptr addrspace(3) @first
  %cell = getelementptr [4 x i32], ptr addrspace(3) @second, i32 %t, i32 %t
  %value = add i32 %t, 7
  store volatile i32 %value, ptr addrspace(3) %cell
  %cell0 = load volatile i32, ptr addrspace(3) @second
  %cell1 = load volatile i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @second, i32 5)
  %out2 = getelementptr i32, ptr addrspace(1) %out, i32 2
  %out3 = getelementptr i32, ptr addrspace(1) %out, i32 3
  store i32 %cell0, ptr addrspace(1) %out2
  store i32 %cell1, ptr addrspace(1) %out3
  ret void
}
