; Bit counts, bit fields, and changes of width.

; DEFINE: %{pairs} = \
; DEFINE:   0,0 0xffffffffffffffff,0x804 0x80000000,0x1f01 0x8000000000000000,0x2405 \
; DEFINE:   0x100000080,0x1000 0xfedcba9876543210,0xc1c
; RUN: %each_unit %s -- %{pairs} | FileCheck %s --match-full-lines

define void @test(i64 %a, i64 %b) alwaysinline {
  %a32 = trunc i64 %a to i32
  %b32 = trunc i64 %b to i32
  %ctpop = call i64 @llvm.ctpop(i64 %a)
  call void (...) @show(i64 %ctpop)
  ; CHECK: ctpop: 0 40 1 1 2 20
  %reverse = call i64 @llvm.bitreverse(i64 %a)
  call void (...) @show(i64 %reverse)
  ; CHECK: reverse: 0 ffffffffffffffff 100000000 1 100000080000000 84c2a6e195d3b7f
  %ctlz = call i64 @llvm.ctlz(i64 %a, i1 false)
  call void (...) @show(i64 %ctlz)
  ; CHECK: ctlz: 40 0 20 0 1f 0
  %cttz = call i64 @llvm.cttz(i64 %a, i1 false)
  call void (...) @show(i64 %cttz)
  ; CHECK: cttz: 40 0 1f 3f 7 4
  %nonzero = or i64 %a, 1099511627776
  %ctlz_nonzero = call i64 @llvm.ctlz(i64 %nonzero, i1 true)
  call void (...) @show(i64 %ctlz_nonzero)
  ; CHECK: ctlz_nonzero: 17 0 17 0 17 0
  %cttz_nonzero = call i64 @llvm.cttz(i64 %nonzero, i1 true)
  call void (...) @show(i64 %cttz_nonzero)
  ; CHECK: cttz_nonzero: 28 0 1f 28 7 4

  ; Fields that are narrower than a word, one word, and wider.
  %down32_4_12 = lshr i32 %a32, 4
  %ufield32_4_12 = and i32 %down32_4_12, 4095
  call void (...) @show(i32 %ufield32_4_12)
  ; CHECK: ufield32_4_12: 0 fff 0 0 8 321
  %up32_4_12 = shl i32 %a32, 16
  %sfield32_4_12 = ashr i32 %up32_4_12, 20
  call void (...) @show(i32 %sfield32_4_12)
  ; CHECK: sfield32_4_12: 0 ffffffff 0 0 8 321
  %down64_28_8 = lshr i64 %a, 28
  %ufield64_28_8 = and i64 %down64_28_8, 255
  call void (...) @show(i64 %ufield64_28_8)
  ; CHECK: ufield64_28_8: 0 ff 8 0 10 87
  %up64_28_8 = shl i64 %a, 28
  %sfield64_28_8 = ashr i64 %up64_28_8, 56
  call void (...) @show(i64 %sfield64_28_8)
  ; CHECK: sfield64_28_8: 0 ffffffffffffffff 8 0 10 ffffffffffffff87
  %down64_4_32 = lshr i64 %a, 4
  %ufield64_4_32 = and i64 %down64_4_32, 4294967295
  call void (...) @show(i64 %ufield64_4_32)
  ; CHECK: ufield64_4_32: 0 ffffffff 8000000 0 10000008 87654321
  %up64_4_32 = shl i64 %a, 28
  %sfield64_4_32 = ashr i64 %up64_4_32, 32
  call void (...) @show(i64 %sfield64_4_32)
  ; CHECK: sfield64_4_32: 0 ffffffffffffffff 8000000 0 10000008 ffffffff87654321
  %down64_12_44 = lshr i64 %a, 12
  %ufield64_12_44 = and i64 %down64_12_44, 17592186044415
  call void (...) @show(i64 %ufield64_12_44)
  ; CHECK: ufield64_12_44: 0 fffffffffff 80000 0 100000 dcba9876543
  %up64_12_44 = shl i64 %a, 8
  %sfield64_12_44 = ashr i64 %up64_12_44, 20
  call void (...) @show(i64 %sfield64_12_44)
  ; CHECK: sfield64_12_44: 0 ffffffffffffffff 80000 0 100000 fffffdcba9876543

  ; The intrinsics take the offset and the width modulo 32.
  %width = lshr i32 %b32, 8
  %ubfe_wrapped = call i32 @llvm.amdgcn.ubfe(i32 %a32, i32 36, i32 40)
  call void (...) @show(i32 %ubfe_wrapped)
  ; CHECK: ubfe_wrapped: 0 ff 0 0 8 21
  %sbfe_empty = call i32 @llvm.amdgcn.sbfe(i32 %a32, i32 4, i32 32)
  call void (...) @show(i32 %sbfe_empty)
  ; CHECK: sbfe_empty: 0 0 0 0 0 0
  %ubfe_any = call i32 @llvm.amdgcn.ubfe(i32 %a32, i32 %b32, i32 %width)
  call void (...) @show(i32 %ubfe_any)
  ; CHECK: ubfe_any: 0 ff 40000000 0 80 7
  %place = and i32 %b32, 7
  %odd_width = or i32 %width, 1
  %sbfe64_any = call i64 @llvm.amdgcn.sbfe(i64 %a, i32 %place, i32 %odd_width)
  call void (...) @show(i64 %sbfe64_any)
  ; CHECK: sbfe64_any: 0 ffffffffffffffff ffffffffc0000000 0 80 321
  %ubfe64_any = call i64 @llvm.amdgcn.ubfe(i64 %a, i32 %place, i32 %width)
  call void (...) @show(i64 %ubfe64_any)
  ; CHECK: ubfe64_any: 0 ff 40000000 0 80 321

  ; Sign extension inside a register.
  %low8 = trunc i64 %a to i8
  %sext8 = sext i8 %low8 to i64
  call void (...) @show(i64 %sext8)
  ; CHECK: sext8: 0 ffffffffffffffff 0 0 ffffffffffffff80 10
  %low32 = trunc i64 %a to i32
  %sext32 = sext i32 %low32 to i64
  call void (...) @show(i64 %sext32)
  ; CHECK: sext32: 0 ffffffffffffffff ffffffff80000000 0 80 76543210
  %low33 = trunc i64 %a to i33
  %sext33 = sext i33 %low33 to i64
  call void (...) @show(i64 %sext33)
  ; CHECK: sext33: 0 ffffffffffffffff 80000000 0 ffffffff00000080 76543210
  %low48 = trunc i64 %a to i48
  %sext48 = sext i48 %low48 to i64
  call void (...) @show(i64 %sext48)
  ; CHECK: sext48: 0 ffffffffffffffff 80000000 0 100000080 ffffba9876543210

  ; Booleans. Only bit 0 counts.
  %bit = trunc i64 %b to i1
  %bit_zext = zext i1 %bit to i64
  call void (...) @show(i64 %bit_zext)
  ; CHECK: bit_zext: 0 0 1 1 0 0
  %bit_sext = sext i1 %bit to i64
  call void (...) @show(i64 %bit_sext)
  ; CHECK: bit_sext: 0 0 ffffffffffffffff ffffffffffffffff 0 0
  %bit_sext16 = sext i1 %bit to i16
  call void (...) @show(i16 %bit_sext16)
  ; CHECK: bit_sext16: 0 0 ffff ffff 0 0
  %negative = icmp slt i64 %a, 0
  %differ = xor i1 %bit, %negative
  call void (...) @show(i1 %differ)
  ; CHECK: differ: 0 1 1 0 0 1
  %not = xor i1 %bit, true
  %inverted = select i1 %not, i32 %a32, i32 %b32
  call void (...) @show(i32 %inverted)
  ; CHECK: inverted: 0 ffffffff 1f01 2405 80 76543210
  ret void
}

declare void @show(...)
