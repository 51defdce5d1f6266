; Elements at a variable index: by selects, through M0, and in a waterfall loop.
; The low byte of b is the index, and the next byte that of a later extract.

; DEFINE: %{pairs} = \
; DEFINE:   0x100000003,0xaa00000000 0x100000003,0xbb00000101 0x500000007,0xcc00000203 \
; DEFINE:   0x500000007,0xdd00000706 0x90000000b,0xee00000f0f
; RUN: %each_unit %s -- %{pairs} | FileCheck %s --match-full-lines
; RUN: %each_unit %s --levels 2 -amdgpu-use-divergent-register-indexing -- %{pairs} | FileCheck %s --match-full-lines

define void @test(i64 %a, i64 %b) alwaysinline {
  %a32 = trunc i64 %a to i32
  %b32 = trunc i64 %b to i32
  %second = lshr i32 %b32, 8

  ; <2 x i64>, where element i is (2i + 3) * a.
  %v2_one = insertelement <2 x i64> poison, i64 %a, i32 0
  %v2_all = shufflevector <2 x i64> %v2_one, <2 x i64> poison, <2 x i32> zeroinitializer
  %v2 = mul <2 x i64> %v2_all, <i64 3, i64 5>
  %v2_i = and i32 %b32, 1
  %v2_j = and i32 %second, 1
  %v2_extract = extractelement <2 x i64> %v2, i32 %v2_i
  call void (...) @show(i64 %v2_extract)
  ; CHECK: v2_extract: 300000009 50000000f 1900000023 f00000015 2d00000037
  %v2_new = insertelement <2 x i64> %v2, i64 %b, i32 %v2_i
  %v2_insert = extractelement <2 x i64> %v2_new, i32 %v2_j
  call void (...) @show(i64 %v2_insert)
  ; CHECK: v2_insert: aa00000000 bb00000101 f00000015 1900000023 ee00000f0f

  ; <8 x i64>, where element i is (2i + 3) * a.
  %v8_one = insertelement <8 x i64> poison, i64 %a, i32 0
  %v8_all = shufflevector <8 x i64> %v8_one, <8 x i64> poison, <8 x i32> zeroinitializer
  %v8 = mul <8 x i64> %v8_all, <i64 3, i64 5, i64 7, i64 9, i64 11, i64 13, i64 15, i64 17>
  %v8_i = and i32 %b32, 7
  %v8_j = and i32 %second, 7
  %v8_extract = extractelement <8 x i64> %v8, i32 %v8_i
  call void (...) @show(i64 %v8_extract)
  ; CHECK: v8_extract: 300000009 50000000f 2d0000003f 4b00000069 99000000bb
  %v8_new = insertelement <8 x i64> %v8, i64 %b, i32 %v8_i
  %v8_insert = extractelement <8 x i64> %v8_new, i32 %v8_j
  call void (...) @show(i64 %v8_insert)
  ; CHECK: v8_insert: aa00000000 bb00000101 2300000031 5500000077 ee00000f0f

  ; <16 x i32>, where element i is (2i + 3) * a.
  %v16_one = insertelement <16 x i32> poison, i32 %a32, i32 0
  %v16_all = shufflevector <16 x i32> %v16_one, <16 x i32> poison, <16 x i32> zeroinitializer
  %v16 = mul <16 x i32> %v16_all, <i32 3, i32 5, i32 7, i32 9, i32 11, i32 13, i32 15, i32 17, i32 19, i32 21, i32 23, i32 25, i32 27, i32 29, i32 31, i32 33>
  %v16_i = and i32 %b32, 15
  %v16_j = and i32 %second, 15
  %v16_extract = extractelement <16 x i32> %v16, i32 %v16_i
  call void (...) @show(i32 %v16_extract)
  ; CHECK: v16_extract: 9 f 3f 69 16b
  %v16_new = insertelement <16 x i32> %v16, i32 %b32, i32 %v16_i
  %v16_insert = extractelement <16 x i32> %v16_new, i32 %v16_j
  call void (...) @show(i32 %v16_insert)
  ; CHECK: v16_insert: 0 101 31 77 f0f
  ret void
}

declare void @show(...)
