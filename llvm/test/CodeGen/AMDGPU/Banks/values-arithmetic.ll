; 64-bit arithmetic, with carries and signs at the boundary between the words.

; DEFINE: %{pairs} = \
; DEFINE:   0,0 0xffffffffffffffff,1 0xffffffff,0xffffffff \
; DEFINE:   0x8000000000000000,0x7fffffffffffffff 0x100000000,0x80000001 \
; DEFINE:   0xfedcba9876543210,0x123456789abcdef
; RUN: %each_unit %s -- %{pairs} | FileCheck %s --match-full-lines

define void @test(i64 %a, i64 %b) alwaysinline {
  %a32 = trunc i64 %a to i32
  %b32 = trunc i64 %b to i32
  %add64 = add i64 %a, %b
  call void (...) @show(i64 %add64)
  ; CHECK: add64: 0 0 1fffffffe ffffffffffffffff 180000001 ffffffffffffffff
  %sub64 = sub i64 %a, %b
  call void (...) @show(i64 %sub64)
  ; CHECK: sub64: 0 fffffffffffffffe 0 1 7fffffff fdb97530eca86421
  %mul64 = mul i64 %a, %b
  call void (...) @show(i64 %mul64)
  ; CHECK: mul64: 0 ffffffffffffffff fffffffe00000001 8000000000000000 8000000100000000 2236d88fe5618cf0
  %and64 = and i64 %a, %b
  call void (...) @show(i64 %and64)
  ; CHECK: and64: 0 1 ffffffff 0 0 0
  %or64 = or i64 %a, %b
  call void (...) @show(i64 %or64)
  ; CHECK: or64: 0 ffffffffffffffff ffffffff ffffffffffffffff 180000001 ffffffffffffffff
  %xor64 = xor i64 %a, %b
  call void (...) @show(i64 %xor64)
  ; CHECK: xor64: 0 fffffffffffffffe 0 ffffffffffffffff 180000001 ffffffffffffffff
  %slt64 = icmp slt i64 %a, %b
  call void (...) @show(i1 %slt64)
  ; CHECK: slt64: 0 1 0 1 0 1
  %ult64 = icmp ult i64 %a, %b
  call void (...) @show(i1 %ult64)
  ; CHECK: ult64: 0 0 0 0 0 0
  %eq64 = icmp eq i64 %a, %b
  call void (...) @show(i1 %eq64)
  ; CHECK: eq64: 1 0 1 0 0 0
  %smin64 = call i64 @llvm.smin(i64 %a, i64 %b)
  call void (...) @show(i64 %smin64)
  ; CHECK: smin64: 0 ffffffffffffffff ffffffff 8000000000000000 80000001 fedcba9876543210
  %umax64 = call i64 @llvm.umax(i64 %a, i64 %b)
  call void (...) @show(i64 %umax64)
  ; CHECK: umax64: 0 ffffffffffffffff ffffffff 8000000000000000 100000000 fedcba9876543210
  %select = select i1 %ult64, i64 %a, i64 81985529216486895
  call void (...) @show(i64 %select)
  ; CHECK: select: 123456789abcdef 123456789abcdef 123456789abcdef 123456789abcdef 123456789abcdef 123456789abcdef
  %abs32 = call i32 @llvm.abs(i32 %a32, i1 false)
  call void (...) @show(i32 %abs32)
  ; CHECK: abs32: 0 1 1 0 0 76543210

  ; A zero word drops a cross term.
  %mul_low = mul i64 %a, 1001
  call void (...) @show(i64 %mul_low)
  ; CHECK: mul_low: 0 fffffffffffffc17 3e8fffffc17 8000000000000000 3e900000000 8d159e26af37c090
  %mul_high = mul i64 %a, 12884901888
  call void (...) @show(i64 %mul_high)
  ; CHECK: mul_high: 0 fffffffd00000000 fffffffd00000000 0 0 62fc963000000000

  ; Widening multiplies, alone and with an addend.
  %za = zext i32 %a32 to i64
  %zb = zext i32 %b32 to i64
  %sa = sext i32 %a32 to i64
  %sb = sext i32 %b32 to i64
  %umul = mul i64 %za, %zb
  call void (...) @show(i64 %umul)
  ; CHECK: umul: 0 ffffffff fffffffe00000001 0 0 3fa27837e5618cf0
  %smul = mul i64 %sa, %sb
  call void (...) @show(i64 %smul)
  ; CHECK: smul: 0 ffffffffffffffff 1 0 0 c94e4627e5618cf0
  %umad = add i64 %umul, %b
  call void (...) @show(i64 %umad)
  ; CHECK: umad: 0 100000000 ffffffff00000000 7fffffffffffffff 80000001 40c5bd9f6f0d5adf
  %smad = add i64 %smul, %a
  call void (...) @show(i64 %smad)
  ; CHECK: smad: 0 fffffffffffffffe 100000000 8000000000000000 100000000 c82b00c05bb5bf00

  ; 128 bits use the carry of the multiply-add, and selects of four words.
  %wa = zext i64 %or64 to i128
  %wb = sext i64 %sub64 to i128
  %product = mul i128 %wa, %wb
  %chosen = select i1 %eq64, i128 %wb, i128 %product
  %top = lshr i128 %chosen, 64
  %mul128 = trunc i128 %top to i64
  call void (...) @show(i64 %mul128)
  ; CHECK: mul128: 0 fffffffffffffffe 0 0 0 fdb97530eca86421
  ret void
}

declare void @show(...)
