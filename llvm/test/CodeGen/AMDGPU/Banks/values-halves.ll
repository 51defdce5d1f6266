; 16-bit operations. The inputs have junk above their low 16 bits, which the
; scalar unit must not let into a result.

; DEFINE: %{pairs} = \
; DEFINE:   0xdead0000,0xbeef0000 0x1ffff,0xffff0001 0x12348000,0x7fff \
; DEFINE:   0xffff7fff,0x18000 0xfedcba9876549234,0x123456789abc0004 0x10005,0x20005
; RUN: %each_unit %s -- %{pairs} | FileCheck %s --match-full-lines
; RUN: %each_unit %s --processors gfx1100 --waves 32 -mattr=-real-true16 -- %{pairs} | FileCheck %s --match-full-lines
; RUN: %each_unit %s --processors gfx1201 --waves 32 -mattr=+real-true16 -- %{pairs} | FileCheck %s --match-full-lines

define void @test(i64 %a, i64 %b) alwaysinline {
  %a32 = trunc i64 %a to i32
  %b32 = trunc i64 %b to i32
  %a16 = trunc i64 %a to i16
  %b16 = trunc i64 %b to i16
  %add16 = add i16 %a16, %b16
  call void (...) @show(i16 %add16)
  ; CHECK: add16: 0 0 ffff ffff 9238 a
  %sub16 = sub i16 %a16, %b16
  call void (...) @show(i16 %sub16)
  ; CHECK: sub16: 0 fffe 1 ffff 9230 0
  %mul16 = mul i16 %a16, %b16
  call void (...) @show(i16 %mul16)
  ; CHECK: mul16: 0 ffff 8000 8000 48d0 19
  %and16 = and i16 %a16, %b16
  call void (...) @show(i16 %and16)
  ; CHECK: and16: 0 1 0 0 4 5
  %or16 = or i16 %a16, %b16
  call void (...) @show(i16 %or16)
  ; CHECK: or16: 0 ffff ffff ffff 9234 5
  %xor16 = xor i16 %a16, %b16
  call void (...) @show(i16 %xor16)
  ; CHECK: xor16: 0 fffe ffff ffff 9230 0
  %smin16 = call i16 @llvm.smin(i16 %a16, i16 %b16)
  call void (...) @show(i16 %smin16)
  ; CHECK: smin16: 0 ffff 8000 8000 9234 5
  %smax16 = call i16 @llvm.smax(i16 %a16, i16 %b16)
  call void (...) @show(i16 %smax16)
  ; CHECK: smax16: 0 1 7fff 7fff 4 5
  %umin16 = call i16 @llvm.umin(i16 %a16, i16 %b16)
  call void (...) @show(i16 %umin16)
  ; CHECK: umin16: 0 1 7fff 7fff 4 5
  %umax16 = call i16 @llvm.umax(i16 %a16, i16 %b16)
  call void (...) @show(i16 %umax16)
  ; CHECK: umax16: 0 ffff 8000 8000 9234 5
  %slt16 = icmp slt i16 %a16, %b16
  call void (...) @show(i1 %slt16)
  ; CHECK: slt16: 0 1 1 0 1 0
  %ult16 = icmp ult i16 %a16, %b16
  call void (...) @show(i1 %ult16)
  ; CHECK: ult16: 0 0 0 1 0 0
  %eq16 = icmp eq i16 %a16, %b16
  call void (...) @show(i1 %eq16)
  ; CHECK: eq16: 1 0 0 0 0 1
  %count = and i16 %b16, 15
  %shl16 = shl i16 %a16, %count
  call void (...) @show(i16 %shl16)
  ; CHECK: shl16: 0 fffe 0 7fff 2340 a0
  %lshr16 = lshr i16 %a16, %count
  call void (...) @show(i16 %lshr16)
  ; CHECK: lshr16: 0 7fff 1 7fff 923 0
  %ashr16 = ashr i16 %a16, %count
  call void (...) @show(i16 %ashr16)
  ; CHECK: ashr16: 0 ffff ffff 7fff f923 0
  %abs16 = call i16 @llvm.abs(i16 %a16, i1 false)
  call void (...) @show(i16 %abs16)
  ; CHECK: abs16: 0 1 8000 7fff 6dcc 5

  ; Constants are extended as the other operand is.
  %umin_constant = call i16 @llvm.umin(i16 %a16, i16 -28672)
  call void (...) @show(i16 %umin_constant)
  ; CHECK: umin_constant: 0 9000 8000 7fff 9000 5
  %smax_constant = call i16 @llvm.smax(i16 %a16, i16 -2)
  call void (...) @show(i16 %smax_constant)
  ; CHECK: smax_constant: 0 ffff fffe 7fff fffe 5
  %ugt_constant = icmp ugt i16 %a16, -28672
  call void (...) @show(i1 %ugt_constant)
  ; CHECK: ugt_constant: 0 1 0 0 1 0

  ; Halves in and out of words.
  %four = bitcast i64 %a to <4 x i16>
  %reversed = shufflevector <4 x i16> %four, <4 x i16> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  call void (...) @show(<4 x i16> %reversed)
  ; CHECK: reversed: dead00000000 ffff000100000000 8000123400000000 7fffffff00000000 92347654ba98fedc 5000100000000
  %inserted = insertelement <4 x i16> %four, i16 %b16, i32 1
  call void (...) @show(<4 x i16> %inserted)
  ; CHECK: inserted: 0 1ffff 7fff8000 80007fff fedcba9800049234 50005
  %pa = bitcast i32 %a32 to <2 x i16>
  %pb = bitcast i32 %b32 to <2 x i16>
  %packed = add <2 x i16> %pa, %pb
  call void (...) @show(<2 x i16> %packed)
  ; CHECK: packed: 9d9c0000 0 1234ffff ffff 11109238 3000a
  %sext = sext i16 %a16 to i64
  call void (...) @show(i64 %sext)
  ; CHECK: sext: 0 ffffffffffffffff ffffffffffff8000 7fff ffffffffffff9234 5
  %zext = zext i16 %a16 to i64
  call void (...) @show(i64 %zext)
  ; CHECK: zext: 0 ffff 8000 7fff 9234 5
  %half = select i1 %ult16, half 1.0, half -2.0
  call void (...) @show(half %half)
  ; CHECK: half: c000 c000 c000 3c00 c000 c000
  ret void
}

declare void @show(...)
