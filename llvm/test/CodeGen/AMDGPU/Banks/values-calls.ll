; Calls whose target or scalar argument differs by lane, and inline assembly.

; DEFINE: %{pairs} = \
; DEFINE:   0,5 1,6 2,5 3,0x100000007
; RUN: %each_unit %s -- %{pairs} | FileCheck %s --match-full-lines

define internal i64 @scale(i32 %x, i64 inreg %k) noinline {
  %wide = zext i32 %x to i64
  %tripled = mul i64 %k, 3
  %sum = add i64 %tripled, %wide
  ret i64 %sum
}

define internal i64 @subtract(i32 %x, i64 inreg %k) noinline {
  %wide = zext i32 %x to i64
  %difference = sub i64 %k, %wide
  ret i64 %difference
}

define void @test(i64 %a, i64 %b) alwaysinline {
  %a32 = trunc i64 %a to i32
  %b32 = trunc i64 %b to i32
  %scalar_argument = call i64 @scale(i32 %a32, i64 inreg %b)
  call void (...) @show(i64 %scalar_argument)
  ; CHECK: scalar_argument: f 13 11 300000018
  %odd = trunc i64 %a to i1
  %callee = select i1 %odd, ptr @scale, ptr @subtract
  %both = call i64 %callee(i32 %a32, i64 inreg %b)
  call void (...) @show(i64 %both)
  ; CHECK: both: 5 13 3 300000018

  ; Assembly with a uniform operand can still give each lane its own result.
  %copied = call i32 asm "v_mov_b32 $0, $1", "=v,v"(i32 %a32)
  call void (...) @show(i32 %copied)
  ; CHECK: copied: 0 1 2 3
  %read = call i32 @llvm.amdgcn.readfirstlane(i32 17)
  %float = uitofp i32 %read to float
  %bits = bitcast float %float to i32
  %scalar_operand = call i32 asm "s_not_b32 $0, $1", "=s,s,~{scc}"(i32 %bits)
  call void (...) @show(i32 %scalar_operand)
  ; CHECK: scalar_operand: be77ffff be77ffff be77ffff be77ffff
  ret void
}

declare void @show(...)
