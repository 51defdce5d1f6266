; An extension must not be folded into a load that cannot be legalized.

; DEFINE: %{pairs} = \
; DEFINE:   3,5 0xffffffffffffffff,0xfffffffffffffffe
; RUN: %each_unit %s --processors gfx942,gfx1100 --waves 64 -- %{pairs} | FileCheck %s --match-full-lines

define void @test(i64 %a, i64 %b) alwaysinline {
  %wa = zext i64 %a to i128
  %wb = sext i64 %b to i128
  %sum = add i128 %wa, %wb
  %top = lshr i128 %sum, 64
  %high = trunc i128 %top to i64
  call void (...) @show(i64 %high)
  ; CHECK: high: 0 0
  ret void
}

declare void @show(...)
