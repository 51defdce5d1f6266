; Sampling must let through each kind of difference that the pass can use.
; RUN: opt -passes=slsr -S %s | FileCheck %s

declare void @use(i32)

; CHECK-LABEL: @constant(
; CHECK: add i32 %first, 7
define void @constant(i32 %base, i32 %stride) {
  %scaled = mul i32 %stride, 5
  %first = add i32 %base, %scaled
  call void @use(i32 %first)
  %moved = add i32 %base, 7
  %second = add i32 %moved, %scaled
  call void @use(i32 %second)
  ret void
}

; CHECK-LABEL: @argument(
; CHECK: add i32 %first, %delta
define void @argument(i32 %base, i32 %stride, i32 %delta) {
  %scaled = mul i32 %stride, 5
  %first = add i32 %base, %scaled
  call void @use(i32 %first)
  %moved = add i32 %base, %delta
  %second = add i32 %moved, %scaled
  call void @use(i32 %second)
  ret void
}

; CHECK-LABEL: @high_bits(
; CHECK: add i32 %first, %high
define void @high_bits(i32 %x, i32 %stride, i32 %other) {
  %quotient = udiv i32 %x, 4
  %high = mul i32 %quotient, 4
  %product = mul i32 %other, %high
  call void @use(i32 %product)
  %low = and i32 %x, 3
  %scaled = mul i32 %stride, 5
  %first = add i32 %low, %scaled
  call void @use(i32 %first)
  %second = add i32 %x, %scaled
  call void @use(i32 %second)
  ret void
}
