; The values that the selections give. The other tests here show that they fire.

; DEFINE: %{pairs} = \
; DEFINE:   0,0 0xffffffffffffffff,1 0x80000000,0x7fffffff 0xffffffff,0x100000005 \
; DEFINE:   0xfedcba9876543210,0x123456789abcdef
; RUN: %each_unit %s -- %{pairs} | FileCheck %s --match-full-lines

define void @test(i64 %a, i64 %b) alwaysinline {
entry:
  %a32 = trunc i64 %a to i32
  %b32 = trunc i64 %b to i32
  %high = lshr i64 %a, 32
  %c32 = trunc i64 %high to i32
  %zero = icmp eq i32 %a32, 0
  %mask = select i1 %zero, i32 7, i32 %b32
  call void (...) @show(i32 %mask)
  ; CHECK: mask: 7 1 7fffffff 5 89abcdef
  %pointer = inttoptr i32 %a32 to ptr addrspace(3)
  %element = getelementptr i32, ptr addrspace(3) %pointer, i32 %b32
  %narrow_pointer = ptrtoint ptr addrspace(3) %element to i32
  call void (...) @show(i32 %narrow_pointer)
  ; CHECK: narrow_pointer: 0 3 7ffffffc 13 9d0369cc
  %wide_add = add i64 %a, u0x380000005
  call void (...) @show(i64 %wide_add)
  ; CHECK: wide_add: 380000005 380000004 400000005 480000004 fedcba9bf6543215
  %wide_sub = sub i64 u0x380000005, %b
  call void (...) @show(i64 %wide_sub)
  ; CHECK: wide_sub: 380000005 380000004 300000006 280000000 fedcba9bf6543216
  %a4 = shl i64 %a, 4
  %shift_add = add i64 %a4, %b
  call void (...) @show(i64 %shift_add)
  ; CHECK: shift_add: 0 fffffffffffffff1 87fffffff 10fffffff5 eeeeeeeeeeeeeeef
  %a5 = shl i64 %a, 5
  %long_shift_add = add i64 %b, %a5
  call void (...) @show(i64 %long_shift_add)
  ; CHECK: long_shift_add: 0 ffffffffffffffe1 107fffffff 20ffffffe5 dcba987654320fef
  %literal = mul i32 %a32, 1001
  call void (...) @show(i32 %literal)
  ; CHECK: literal: 0 fffffc17 80000000 fffffc17 af37c090
  %count = and i64 %b, 63
  %wide_literal = shl i64 u0x100000005, %count
  call void (...) @show(i64 %wide_literal)
  ; CHECK: wide_literal: 100000005 20000000a 8000000000000000 20000000a0 2800000000000

  %smin2 = call i32 @llvm.smin(i32 %a32, i32 %b32)
  %smin3 = call i32 @llvm.smin(i32 %c32, i32 %smin2)
  call void (...) @show(i32 %smin3)
  ; CHECK: smin3: 0 ffffffff 80000000 ffffffff 89abcdef
  %smax2 = call i32 @llvm.smax(i32 %a32, i32 %b32)
  %smax3 = call i32 @llvm.smax(i32 %c32, i32 %smax2)
  call void (...) @show(i32 %smax3)
  ; CHECK: smax3: 0 1 7fffffff 5 76543210
  %umin2 = call i32 @llvm.umin(i32 %a32, i32 %b32)
  %umin3 = call i32 @llvm.umin(i32 %c32, i32 %umin2)
  call void (...) @show(i32 %umin3)
  ; CHECK: umin3: 0 1 0 0 76543210
  %umax2 = call i32 @llvm.umax(i32 %a32, i32 %b32)
  %umax3 = call i32 @llvm.umax(i32 %c32, i32 %umax2)
  call void (...) @show(i32 %umax3)
  ; CHECK: umax3: 0 ffffffff 80000000 ffffffff fedcba98

  ; x, y and z are small whole numbers, so all results are exact.
  %x8 = trunc i32 %a32 to i8
  %x_odd = or i8 %x8, 1
  %x = sitofp i8 %x_odd to float
  %y8 = trunc i32 %b32 to i8
  %y_odd = or i8 %y8, 1
  %y = sitofp i8 %y_odd to float
  %z8 = trunc i32 %c32 to i8
  %z_odd = or i8 %z8, 1
  %z = sitofp i8 %z_odd to float
  %abs = call float @llvm.fabs(float %x)
  %minus = fneg float %abs
  %fmin2 = call float @llvm.minnum(float %minus, float %y)
  %fmin3 = call float @llvm.minnum(float %fmin2, float %z)
  call void (...) @show(float %fmin3)
  ; CHECK: fmin3: bf800000 bf800000 bf800000 bf800000 c2ce0000
  %fmax2 = call float @llvm.maxnum(float %x, float %y)
  %fmax3 = call float @llvm.maxnum(float %z, float %fmax2)
  call void (...) @show(float %fmax3)
  ; CHECK: fmax3: 3f800000 3f800000 3f800000 40a00000 41880000

  %xx = insertelement <2 x float> poison, float %x, i32 0
  %xy = insertelement <2 x float> %xx, float %y, i32 1
  %p = fmul <2 x float> %xy, <float 2.0, float 3.0>
  %swapped = shufflevector <2 x float> %p, <2 x float> poison, <2 x i32> <i32 1, i32 0>
  %swap = fmul <2 x float> %swapped, %xy
  call void (...) @show(<2 x float> %swap)
  ; CHECK: swap: 4000000040400000 c0000000c0400000 c0000000c0400000 c1200000c1700000 c4108000c458c000
  %highs = shufflevector <2 x float> %p, <2 x float> poison, <2 x i32> <i32 1, i32 1>
  %splat_high = fmul <2 x float> %xy, %highs
  call void (...) @show(<2 x float> %splat_high)
  ; CHECK: splat_high: 4040000040400000 40400000c0400000 40400000c0400000 42960000c1700000 4458c000c458c000
  %xs = shufflevector <2 x float> %xx, <2 x float> poison, <2 x i32> zeroinitializer
  %splat = fmul <2 x float> %p, %xs
  call void (...) @show(<2 x float> %splat)
  ; CHECK: splat: 4040000040000000 c040000040000000 c040000040000000 c170000040000000 c458c00044108000
  %subtract = fsub <2 x float> %xy, %swapped
  call void (...) @show(<2 x float> %subtract)
  ; CHECK: subtract: bf800000c0000000 40400000c0800000 c040000040800000 40e00000c1800000 c24c000042880000
  %minus_y = fneg float %y
  %mixed = insertelement <2 x float> %xx, float %minus_y, i32 1
  %negate_high = fmul <2 x float> %mixed, %p
  call void (...) @show(<2 x float> %negate_high)
  ; CHECK: negate_high: c040000040000000 c040000040000000 c040000040000000 c296000040000000 c458c00044108000

  %odd = trunc i32 %a32 to i1
  %even = xor i1 %odd, true
  br i1 %even, label %then, label %join

then:
  call void asm sideeffect "", ""()
  br label %join

join:
  %branch = phi i32 [ 2, %then ], [ 3, %entry ]
  call void (...) @show(i32 %branch)
  ; CHECK: branch: 2 3 2 3 2
  ret void
}

declare void @show(...)
