; The constraints of inline assembly decide the banks of its operands.

; RUN: %llc -mcpu=gfx942 < %s | FileCheck %s
; RUN: %llc -mcpu=gfx942 -O0 < %s | FileCheck %s

; CHECK-LABEL: {{^}}scalar_operand_from_vector_unit:
; CHECK: v_readfirstlane_b32
; CHECK: ; use s{{[0-9]+}}
define void @scalar_operand_from_vector_unit(float inreg %x) {
  %y = fmul float %x, 3.0
  call void asm sideeffect "; use $0", "s"(float %y)
  ret void
}

; CHECK-LABEL: {{^}}scalar_in_other_banks:
; CHECK: v_accvgpr_write_b32
; CHECK: ; use v{{[0-9]+}} a{{[0-9]+}}
define void @scalar_in_other_banks(i32 inreg %x) {
  call void asm sideeffect "; use $0 $1", "v,a"(i32 %x, i32 %x)
  ret void
}

; CHECK-LABEL: {{^}}each_result_has_its_own_bank:
; CHECK-DAG: s_mul_i32
; CHECK-DAG: v_mul_lo_u32
; CHECK: ; use
define void @each_result_has_its_own_bank() {
  %pair = call { i32, i32 } asm "; define $0 $1", "=s,=v"()
  %s = extractvalue { i32, i32 } %pair, 0
  %v = extractvalue { i32, i32 } %pair, 1
  %ss = mul i32 %s, %s
  %vv = mul i32 %v, %v
  call void asm sideeffect "; use $0 $1", "v,v"(i32 %ss, i32 %vv)
  ret void
}

; CHECK-LABEL: {{^}}accumulator_result:
; CHECK: v_accvgpr_read_b32
; CHECK: v_mul_lo_u32
define i32 @accumulator_result() {
  %a = call i32 asm "; define $0", "=a"()
  %square = mul i32 %a, %a
  ret i32 %square
}
