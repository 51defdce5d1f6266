; Each element becomes a shift only after the legalizer has split the vector. The
; count of a legal shift has 32 bits.

; DEFINE: %{pairs} = \
; DEFINE:   3,0 0x180000001,1
; RUN: %each_unit %s --processors gfx942,gfx1100 --waves 64 -- %{pairs} | FileCheck %s --match-full-lines

define void @test(i64 %a, i64 %b) alwaysinline {
  %one = insertelement <2 x i64> poison, i64 %a, i32 0
  %both = shufflevector <2 x i64> %one, <2 x i64> poison, <2 x i32> zeroinitializer
  %scaled = mul <2 x i64> %both, <i64 2, i64 8>
  %product = extractelement <2 x i64> %scaled, i64 %b
  call void (...) @show(i64 %product)
  ; CHECK: product: 6 c00000008
  ret void
}

declare void @show(...)
