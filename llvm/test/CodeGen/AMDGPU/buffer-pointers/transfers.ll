; RUN: %with_common
; DEFINE: %{bytes} = u8[]=1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24
; RUN: %run_one %{bytes} %{bytes} %{bytes} %{bytes} %{bytes} %{bytes} %{bytes} 'u32[80]' i32=21 \
; RUN:   | FileCheck %s

define amdgpu_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %c, ptr addrspace(1) %d, ptr addrspace(1) %e, ptr addrspace(1) %f, ptr addrspace(1) %g, ptr addrspace(1) %long, i32 %n) {
  ; Masked accesses, with all lanes and with some.
  ; CHECK: arg0: 4 67305985 134678021 -1 134678021
  %source = call ptr addrspace(7) @buffer(ptr addrspace(1) %a, i64 24)
  %all.bits = lshr i32 -1, %n
  %all = bitcast i32 %all.bits to <32 x i1>
  %full.mask = shufflevector <32 x i1> %all, <32 x i1> poison, <2 x i32> <i32 0, i32 1>
  %part.mask = shufflevector <32 x i1> %all, <32 x i1> poison, <2 x i32> <i32 31, i32 1>
  %full = call <2 x i32> @llvm.masked.load(ptr addrspace(7) align 8 %source, <2 x i1> %full.mask, <2 x i32> splat (i32 -1))
  %part = call <2 x i32> @llvm.masked.load(ptr addrspace(7) align 8 %source, <2 x i1> %part.mask, <2 x i32> splat (i32 -1))
  %results = call ptr addrspace(7) @buffer(ptr addrspace(1) %out, i64 20)
  store i32 4, ptr addrspace(7) %results
  %first = getelementptr i32, ptr addrspace(7) %results, i32 1
  %second = getelementptr i32, ptr addrspace(7) %results, i32 3
  call void @llvm.masked.store(<2 x i32> %full, ptr addrspace(7) align 4 %first, <2 x i1> %full.mask)
  store <2 x i32> %part, ptr addrspace(7) %second, align 4
  call void @llvm.masked.store(<2 x i32> %part, ptr addrspace(7) align 4 %first, <2 x i1> %part.mask)

  ; Overlapping, upwards, of a length known at run time.
  ; CHECK-NEXT: arg1: 1 2 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 24{{$}}
  %a2 = getelementptr i8, ptr addrspace(7) %source, i32 2
  call void @llvm.memmove(ptr addrspace(7) %a2, ptr addrspace(7) %source, i32 %n, i1 false)

  ; Downwards, from a plain pointer to the same memory.
  ; CHECK-NEXT: arg2: 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 22 23 24{{$}}
  %b.fat = call ptr addrspace(7) @buffer(ptr addrspace(1) %b, i64 24)
  %b3 = getelementptr i8, ptr addrspace(1) %b, i32 3
  call void @llvm.memmove(ptr addrspace(7) %b.fat, ptr addrspace(1) %b3, i32 %n, i1 false)

  ; Upwards, of a constant length, and over the end.
  ; CHECK-NEXT: arg3: 1 2 3 4 1 2 3 4 5 6 7 8 9 10 11 12 13 14 19 20 21 22 23 24{{$}}
  %c.fat = call ptr addrspace(7) @buffer(ptr addrspace(1) %c, i64 18)
  %c4 = getelementptr i8, ptr addrspace(7) %c.fat, i32 4
  call void @llvm.memmove(ptr addrspace(7) align 4 %c4, ptr addrspace(7) align 4 %c.fat, i64 19, i1 false)

  ; From before the start of the source.
  ; CHECK-NEXT: arg4: 0 0 0 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24{{$}}
  %d.fat = call ptr addrspace(7) @buffer(ptr addrspace(1) %d, i64 24)
  %before = getelementptr i8, ptr addrspace(7) %b.fat, i32 -3
  call void @llvm.memcpy(ptr addrspace(7) %d.fat, ptr addrspace(7) %before, i32 9, i1 false)

  ; A fill over both ends.
  ; CHECK-NEXT: arg5: 1 2 3 4 99 99 99 99 99 99 99 12 13 14 15 16 17 18 19 20 21 22 23 24{{$}}
  %e4 = getelementptr i8, ptr addrspace(1) %e, i32 4
  %e.fat = call ptr addrspace(7) @buffer(ptr addrspace(1) %e4, i64 7)
  %e.before = getelementptr i8, ptr addrspace(7) %e.fat, i32 -4
  call void @llvm.memset(ptr addrspace(7) align 4 %e.before, i8 99, i32 %n, i1 false)

  ; From one record to another.
  ; CHECK-NEXT: arg6: 1 2 3 4 5 6 7 8 9 10 11 12 1 2 3 4 5 6 7 8 9 10 11 24{{$}}
  %record0 = call ptr addrspace(9) @strided(ptr addrspace(1) %f, i16 12, i64 2, i32 0)
  %record1 = call ptr addrspace(9) @strided(ptr addrspace(1) %f, i16 12, i64 2, i32 1)
  call void @llvm.memcpy(ptr addrspace(9) %record1, ptr addrspace(9) %record0, i32 11, i1 false)

  ; Word by word.
  ; CHECK-NEXT: arg7: 13 14 15 16 17 18 19 20 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24{{$}}
  %g.fat = call ptr addrspace(7) @buffer(ptr addrspace(1) %g, i64 24)
  %g12 = getelementptr i8, ptr addrspace(7) %g.fat, i32 12
  call void @llvm.memcpy.element.unordered.atomic(ptr addrspace(7) align 4 %g.fat, ptr addrspace(7) align 4 %g12, i32 8, i32 4)

  ; Too long to unroll, with a tail of 5 bytes.
  ; CHECK-NEXT: arg8:{{( 16843009){77} 1 0 0$}}
  %long.fat = call ptr addrspace(7) @buffer(ptr addrspace(1) %long, i64 320)
  call void @llvm.memset(ptr addrspace(7) align 16 %long.fat, i8 1, i64 309, i1 false)
  ret void
}
