; Values keep the layout of the data layout, in buffers and when they hold fat pointers.
; RUN: %with_common
; RUN: %run_one i32[]=0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19 'i32[32]' i32=1 \
; RUN:   | FileCheck %s

@table = addrspace(1) global { i32, ptr addrspace(7), ptr addrspace(9), i32 } {
  i32 5,
  ptr addrspace(7) getelementptr (i8, ptr addrspace(7) addrspacecast (ptr addrspace(8) inttoptr (i128 77 to ptr addrspace(8)) to ptr addrspace(7)), i32 12),
  ptr addrspace(9) null,
  i32 6 }

; CHECK: arg0: {{[0-9]+}}
define amdgpu_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %count, ptr addrspace(1) %spare, i32 %one) {
  %in = call ptr addrspace(7) @buffer(ptr addrspace(1) %count, i64 80)

  ; A field after a fat pointer is at byte 32.
  ; CHECK-SAME: {{^}} 8 8
  %view = load { ptr addrspace(7), i32 }, ptr addrspace(1) %count, align 4
  %field = extractvalue { ptr addrspace(7), i32 } %view, 1
  call void @put(ptr addrspace(1) %out, i32 %field)
  %view9 = load { ptr addrspace(9), i32 }, ptr addrspace(7) %in, align 4
  %field9 = extractvalue { ptr addrspace(9), i32 } %view9, 1
  call void @put(ptr addrspace(1) %out, i32 %field9)

  ; An array pads its pointers to 32 bytes, and a vector does not.
  ; CHECK-SAME: {{^}} 8 5
  %second = getelementptr ptr addrspace(7), ptr addrspace(1) %count, i32 %one
  %word = load i32, ptr addrspace(1) %second
  call void @put(ptr addrspace(1) %out, i32 %word)
  %pair = load <2 x ptr addrspace(7)>, ptr addrspace(1) %count, align 4
  %lane = extractelement <2 x ptr addrspace(7)> %pair, i32 1
  %offset = ptrtoaddr ptr addrspace(7) %lane to i32
  call void @put(ptr addrspace(1) %out, i32 %offset)

  ; Array elements are their allocation size apart.
  ; CHECK-SAME: {{^}} 3 4
  %odd = load [4 x i24], ptr addrspace(7) %in, align 4
  %odd3 = extractvalue [4 x i24] %odd, 3
  %odd.wide = zext i24 %odd3 to i32
  call void @put(ptr addrspace(1) %out, i32 %odd.wide)
  %triples = load [2 x <3 x i32>], ptr addrspace(7) %in, align 4
  %triple = extractvalue [2 x <3 x i32>] %triples, 1
  %first = extractelement <3 x i32> %triple, i32 0
  call void @put(ptr addrspace(1) %out, i32 %first)

  ; A narrow integer is zero-extended, and the store has 20 bytes.
  ; CHECK-SAME: {{^}} 1 0 0 0 0 9
  store <8 x i32> splat (i32 9), ptr addrspace(1) %spare, align 4
  %narrow = inttoptr i32 %one to ptr addrspace(7)
  store ptr addrspace(7) %narrow, ptr addrspace(1) %spare, align 4
  call void @put.words(ptr addrspace(1) %out, ptr addrspace(1) %spare, i32 6)

  ; A strided pointer is offset, index, descriptor. Only the offset moves.
  ; CHECK-SAME: {{^}} -4 1 2 3 4 5 9
  %strided = load ptr addrspace(9), ptr addrspace(7) %in, align 4, !nonnull !{}
  %moved = getelementptr i32, ptr addrspace(9) %strided, i32 -1
  store ptr addrspace(9) %moved, ptr addrspace(1) %spare, align 4
  call void @put.words(ptr addrspace(1) %out, ptr addrspace(1) %spare, i32 7)

  ; Types without a buffer instruction of their own.
  ; CHECK-SAME: {{^}} 0 1 2 3 4 5
  %to = call ptr addrspace(7) @buffer(ptr addrspace(1) %spare, i64 128)
  %quad = load fp128, ptr addrspace(7) %in, align 4
  store fp128 %quad, ptr addrspace(7) %to, align 4
  %in.half = getelementptr i8, ptr addrspace(7) %in, i32 16
  %to.half = getelementptr i8, ptr addrspace(7) %to, i32 16
  %half = load bfloat, ptr addrspace(7) %in.half
  store bfloat %half, ptr addrspace(7) %to.half
  %nothing = load {}, ptr addrspace(7) %in
  store {} %nothing, ptr addrspace(7) %to
  call void @put.words(ptr addrspace(1) %out, ptr addrspace(1) %spare, i32 6)

  ; An initialiser.
  ; CHECK-SAME: {{^}} 12 77 0 0 0 6
  %held = getelementptr i8, ptr addrspace(1) @table, i32 32
  call void @put.words(ptr addrspace(1) %out, ptr addrspace(1) %held, i32 5)
  %last = getelementptr i8, ptr addrspace(1) @table, i32 96
  call void @put.words(ptr addrspace(1) %out, ptr addrspace(1) %last, i32 1)
  ret void
}
