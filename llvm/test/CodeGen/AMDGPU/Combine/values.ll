; The values that the combines give. The other tests here show that they fire.

; DEFINE: %{pairs} = \
; DEFINE:   0,0 0xffffffffffffffff,0xffffffffffffffff 0x80000000,0x7fffffff \
; DEFINE:   0xffffffff,0xffffffff 0x12ffffff,0x34800000 \
; DEFINE:   0xfedcba9876543210,0x123456789abcdef
; RUN: %each_unit %s -- %{pairs} | FileCheck %s --match-full-lines

define void @test(i64 %a, i64 %b) alwaysinline {
  %a32 = trunc i64 %a to i32
  %b32 = trunc i64 %b to i32
  %less = icmp ult i32 %a32, %b32
  %constants = select i1 %less, i32 8, i32 7
  call void (...) @show(i32 %constants)
  ; CHECK: constants: 7 7 7 7 8 8
  %sign = ashr i32 %a32, 31
  %biased = add i32 %a32, %sign
  %abs = xor i32 %biased, %sign
  call void (...) @show(i32 %abs)
  ; CHECK: abs: 0 1 80000000 1 12ffffff 76543210
  %byte = and i32 %a32, 255
  %float = uitofp i32 %byte to float
  call void (...) @show(float %float)
  ; CHECK: float: 0 437f0000 0 437f0000 437f0000 41800000
  %tripled = fmul reassoc float %float, 3.0
  %factors = fmul reassoc float %tripled, 5.0
  call void (...) @show(float %factors)
  ; CHECK: factors: 0 456f1000 0 456f1000 456f1000 43700000

  ; 24-bit multiplies. The mask of 23 bits must stay.
  %a24 = and i32 %a32, 16777215
  %b23 = and i32 %b32, 8388607
  %mul_u24 = call i32 @llvm.amdgcn.mul.u24(i32 %a24, i32 %b23)
  call void (...) @show(i32 %mul_u24)
  ; CHECK: mul_u24: 0 fe800001 0 fe800001 0 23618cf0
  %mulhi_u24 = call i32 @llvm.amdgcn.mulhi.u24(i32 %a24, i32 %b23)
  call void (...) @show(i32 %mulhi_u24)
  ; CHECK: mulhi_u24: 0 7fff 0 7fff 0 e68
  %b_up = shl i32 %b32, 8
  %b24 = ashr i32 %b_up, 8
  %mul_i24 = call i32 @llvm.amdgcn.mul.i24(i32 %a24, i32 %b24)
  call void (...) @show(i32 %mul_i24)
  ; CHECK: mul_i24: 0 1 0 1 800000 1b618cf0
  %mulhi_i24 = call i32 @llvm.amdgcn.mulhi.i24(i32 %a24, i32 %b24)
  call void (...) @show(i32 %mulhi_i24)
  ; CHECK: mulhi_i24: 0 0 0 0 0 ffffe44f

  %za = zext i32 %a32 to i64
  %zb = zext i32 %b32 to i64
  %sa = sext i32 %a32 to i64
  %sb = sext i32 %b32 to i64
  %unsigned = mul i64 %za, %zb
  %umulh = lshr i64 %unsigned, 32
  call void (...) @show(i64 %umulh)
  ; CHECK: umulh: 0 fffffffe 3fffffff fffffffe 3e57fff 3fa27837
  %signed = mul i64 %sa, %sb
  %top = lshr i64 %signed, 32
  %smulh = trunc i64 %top to i32
  call void (...) @show(i32 %smulh)
  ; CHECK: smulh: 0 0 c0000000 0 3e57fff c94e4627
  %down = ashr i32 %a32, 5
  %shift_back = shl i32 %down, 5
  call void (...) @show(i32 %shift_back)
  ; CHECK: shift_back: 0 ffffffe0 80000000 ffffffe0 12ffffe0 76543200

  ; The largest results that fit in a word, and the smallest that do not.
  %a16 = and i64 %a, 65535
  %b16 = and i64 %b, 65535
  %b17 = and i64 %b, 131071
  %mul_fits = mul i64 %a16, %b16
  call void (...) @show(i64 %mul_fits)
  ; CHECK: mul_fits: 0 fffe0001 0 fffe0001 0 28458cf0
  %mul_spills = mul i64 %a16, %b17
  call void (...) @show(i64 %mul_spills)
  ; CHECK: mul_spills: 0 1fffd0001 0 1fffd0001 0 5a558cf0
  %shl_fits = shl i64 %a16, 16
  call void (...) @show(i64 %shl_fits)
  ; CHECK: shl_fits: 0 ffff0000 0 ffff0000 ffff0000 32100000
  %shl_spills = shl i64 %a16, 17
  call void (...) @show(i64 %shl_spills)
  ; CHECK: shl_spills: 0 1fffe0000 0 1fffe0000 1fffe0000 64200000
  %add_fits = add i64 %a16, %b17
  call void (...) @show(i64 %add_fits)
  ; CHECK: add_fits: 0 2fffe 1ffff 2fffe ffff 1ffff
  %add_spills = add i64 %za, %b16
  call void (...) @show(i64 %add_spills)
  ; CHECK: add_spills: 0 10000fffe 8000ffff 10000fffe 12ffffff 7654ffff
  %half = lshr i32 %a32, 1
  %positive = sext i32 %half to i64
  call void (...) @show(i64 %positive)
  ; CHECK: positive: 0 7fffffff 40000000 7fffffff 97fffff 3b2a1908

  ; Multiply-adds.
  %square = mul i64 %sa, %sa
  %mad = add i64 %b, %square
  call void (...) @show(i64 %mad)
  ; CHECK: mad: 0 0 400000007fffffff 100000000 16900000e800001 37d4ff3f2df60eef
  %product = mul i64 %a, %b
  %full_mad = add i64 %product, %a
  call void (...) @show(i64 %full_mad)
  ; CHECK: full_mad: 0 0 4000000000000000 ffffffff00000000 3e57fffde7fffff 211393285bb5bf00
  %s30 = shl i64 %sa, 30
  %signed_index = add i64 %b, %s30
  call void (...) @show(i64 %signed_index)
  ; CHECK: signed_index: 0 ffffffffbfffffff e00000007fffffff bfffffff 4bffffff4800000 1eb851eb89abcdef
  %s31 = shl i64 %sa, 31
  %too_large = add i64 %b, %s31
  call void (...) @show(i64 %too_large)
  ; CHECK: too_large: 0 ffffffff7fffffff c00000007fffffff 7fffffff 97fffffb4800000 3c4d5e6f89abcdef
  %z3 = shl i64 %za, 3
  %unsigned_index = add i64 %b, %z3
  call void (...) @show(i64 %unsigned_index)
  ; CHECK: unsigned_index: 0 7fffffff7 47fffffff 8fffffff7 cc7ffff8 123456b3c4d5e6f
  %a6 = shl i32 %a32, 6
  %shift_add = add i32 %b32, %a6
  call void (...) @show(i32 %shift_add)
  ; CHECK: shift_add: 0 ffffffbf 7fffffff ffffffbf f47fffc0 1eb851ef
  %a7 = shl i32 %a32, 7
  %shift_or = or i32 %a7, %b32
  call void (...) @show(i32 %shift_or)
  ; CHECK: shift_or: 0 ffffffff 7fffffff ffffffff 7fffff80 abbbcdef
  ret void
}

declare void @show(...)
