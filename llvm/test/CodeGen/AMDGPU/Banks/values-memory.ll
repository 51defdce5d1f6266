; Loads that one unit must widen or split. a is a multiple of 16, and b of 4.
; Byte i of the table is 131 + 37 * i.

; DEFINE: %{pairs} = \
; DEFINE:   0,0 16,4 32,12 0,84
; RUN: %each_unit %s -- %{pairs} | FileCheck %s --match-full-lines
; RUN: %each_unit %s --processors gfx1100 --waves 32 -mattr=-real-true16 -- %{pairs} | FileCheck %s --match-full-lines
; RUN: %each_unit %s --processors gfx1201 --waves 32 -mattr=+real-true16 -- %{pairs} | FileCheck %s --match-full-lines

@table = internal addrspace(4) constant [96 x i8] c"\83\A8\CD\F2\17\3C\61\86\AB\D0\F5\1A\3F\64\89\AE\D3\F8\1D\42\67\8C\B1\D6\FB\20\45\6A\8F\B4\D9\FE\23\48\6D\92\B7\DC\01\26\4B\70\95\BA\DF\04\29\4E\73\98\BD\E2\07\2C\51\76\9B\C0\E5\0A\2F\54\79\9E\C3\E8\0D\32\57\7C\A1\C6\EB\10\35\5A\7F\A4\C9\EE\13\38\5D\82\A7\CC\F1\16\3B\60\85\AA\CF\F4\19\3E", align 16

define void @test(i64 %a, i64 %b) alwaysinline {
  %pa = getelementptr i8, ptr addrspace(4) @table, i64 %a
  %pb = getelementptr i8, ptr addrspace(4) @table, i64 %b
  %byte = load i8, ptr addrspace(4) %pa, align 4
  %sbyte = sext i8 %byte to i32
  call void (...) @show(i32 %sbyte)
  ; CHECK: sbyte: ffffff83 ffffffd3 23 ffffff83
  %other_byte = load i8, ptr addrspace(4) %pb, align 4
  %ubyte = zext i8 %other_byte to i32
  call void (...) @show(i32 %ubyte)
  ; CHECK: ubyte: 83 17 3f a7
  %short = load volatile i16, ptr addrspace(4) %pb, align 4
  call void (...) @show(i16 %short)
  ; CHECK: short: a883 3c17 643f cca7
  %again = load i16, ptr addrspace(4) %pa, align 4
  %sshort = sext i16 %again to i32
  call void (...) @show(i32 %sshort)
  ; CHECK: sshort: ffffa883 fffff8d3 4823 ffffa883
  %v3_align16 = load volatile <3 x i32>, ptr addrspace(4) %pa, align 16
  %v3_align16_ends = shufflevector <3 x i32> %v3_align16, <3 x i32> poison, <2 x i32> <i32 0, i32 2>
  call void (...) @show(<2 x i32> %v3_align16_ends)
  ; CHECK: v3_align16_ends: 1af5d0abf2cda883 6a4520fb421df8d3 ba95704b926d4823 1af5d0abf2cda883
  %v3_align4 = load volatile <3 x i32>, ptr addrspace(4) %pb, align 4
  %v3_align4_ends = shufflevector <3 x i32> %v3_align4, <3 x i32> poison, <2 x i32> <i32 0, i32 2>
  call void (...) @show(<2 x i32> %v3_align4_ends)
  ; CHECK: v3_align4_ends: 1af5d0abf2cda883 ae89643f86613c17 d6b18c67ae89643f 3e19f4cf16f1cca7
  %v8_align16 = load volatile <8 x i32>, ptr addrspace(4) %pa, align 16
  %v8_align16_ends = shufflevector <8 x i32> %v8_align16, <8 x i32> poison, <2 x i32> <i32 0, i32 7>
  call void (...) @show(<2 x i32> %v8_align16_ends)
  ; CHECK: v8_align16_ends: fed9b48ff2cda883 4e2904df421df8d3 9e79542f926d4823 fed9b48ff2cda883
  %v16_align16 = load volatile <16 x i32>, ptr addrspace(4) %pa, align 16
  %v16_align16_ends = shufflevector <16 x i32> %v16_align16, <16 x i32> poison, <2 x i32> <i32 0, i32 15>
  call void (...) @show(<2 x i32> %v16_align16_ends)
  ; CHECK: v16_align16_ends: 9e79542ff2cda883 eec9a47f421df8d3 3e19f4cf926d4823 9e79542ff2cda883

  ; s.buffer.load, where a makes the descriptor and b the offset.
  %address = ptrtoint ptr addrspace(4) %pa to i64
  %words = insertelement <2 x i64> <i64 poison, i64 u0x3102700000000040>, i64 %address, i32 0
  %rsrc = bitcast <2 x i64> %words to <4 x i32>
  %b32 = trunc i64 %b to i32
  %offset = add nuw i32 %b32, 8
  ; The buffer has 64 bytes, so the last offset is out of bounds.
  %word = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %rsrc, i32 %offset, i32 0)
  call void (...) @show(i32 %word)
  ; CHECK: word: 1af5d0ab fed9b48f 76512c07 0
  %eight = call <8 x i32> @llvm.amdgcn.s.buffer.load.v8i32(<4 x i32> %rsrc, i32 %offset, i32 0)
  %last = extractelement <8 x i32> %eight, i32 7
  call void (...) @show(i32 %last)
  ; CHECK: last: 2601dcb7 ae5c09b 825d3813 0
  %fixed = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %rsrc, i32 60, i32 0)
  call void (...) @show(i32 %fixed)
  ; CHECK: fixed: 9e79542f eec9a47f 3e19f4cf 9e79542f
  ret void
}

declare void @show(...)
