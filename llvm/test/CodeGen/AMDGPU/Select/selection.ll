; Each selection that comes before the patterns. values.ll runs them.

; RUN: %llc -mcpu=gfx942 < %s | FileCheck %s --check-prefixes=CHECK,GFX942 -DB=b64
; RUN: %llc -mcpu=gfx1100 < %s | FileCheck %s --check-prefixes=CHECK,GFX11 -DB=b32

; CHECK-LABEL: {{^}}bool_to_lane_mask:
; CHECK: s_cselect_[[B]] [[MASK:[^,]+]], -1, 0
; CHECK: v_cndmask_b32{{.*}}, [[MASK]]
define i32 @bool_to_lane_mask(i32 inreg %s, i32 %a, i32 %b) {
  %c = icmp eq i32 %s, 0
  %r = select i1 %c, i32 %a, i32 %b
  ret i32 %r
}

; CHECK-LABEL: {{^}}narrow_pointer:
; CHECK: v_lshl_add_u32
define ptr addrspace(3) @narrow_pointer(ptr addrspace(3) %p, i32 %i) {
  %r = getelementptr i32, ptr addrspace(3) %p, i32 %i
  ret ptr addrspace(3) %r
}

; The words of the constant are operands, and take no register.
; CHECK-LABEL: {{^}}wide_add:
; GFX942: v_lshl_add_u64
; GFX11-NOT: v_mov
; GFX11: v_add_co_u32 {{.*}}, 5
; GFX11: v_add_co_ci_u32{{.*}}, 3
define i64 @wide_add(i64 %a) {
  %r = add i64 %a, u0x300000005
  ret i64 %r
}

; CHECK-LABEL: {{^}}wide_subtract:
; GFX11-NOT: v_mov
; CHECK: v_sub_co_u32{{.*}}, s{{[0-9]+}}, v
; CHECK: v_sub{{b_co|_co_ci}}_u32
define i64 @wide_subtract(i64 inreg %a, i64 %b) {
  %r = sub i64 %a, %b
  ret i64 %r
}

; CHECK-LABEL: {{^}}shift_add:
; GFX942: v_lshl_add_u64 {{.*}}, 4, v[
; GFX11: v_lshlrev_b64
define i64 @shift_add(i64 %a, i64 %b) {
  %shifted = shl i64 %a, 4
  %r = add i64 %shifted, %b
  ret i64 %r
}

; The instruction shifts by at most 4.
; CHECK-LABEL: {{^}}long_shift_add:
; CHECK: v_lshlrev_b64 {{.*}}, 5, v[
; GFX942: v_lshl_add_u64 {{.*}}, 0, v[
define i64 @long_shift_add(i64 %a, i64 %b) {
  %shifted = shl i64 %a, 5
  %r = add i64 %b, %shifted
  ret i64 %r
}

; CHECK-LABEL: {{^}}three_smin:
; CHECK: v_min3_i32
define i32 @three_smin(i32 %a, i32 %b, i32 %c) {
  %inner = call i32 @llvm.smin(i32 %a, i32 %b)
  %r = call i32 @llvm.smin(i32 %c, i32 %inner)
  ret i32 %r
}

; CHECK-LABEL: {{^}}three_smax:
; CHECK: v_max3_i32
define i32 @three_smax(i32 %a, i32 %b, i32 %c) {
  %inner = call i32 @llvm.smax(i32 %a, i32 %b)
  %r = call i32 @llvm.smax(i32 %c, i32 %inner)
  ret i32 %r
}

; CHECK-LABEL: {{^}}three_umin:
; CHECK: v_min3_u32
define i32 @three_umin(i32 %a, i32 %b, i32 %c) {
  %inner = call i32 @llvm.umin(i32 %a, i32 %b)
  %r = call i32 @llvm.umin(i32 %c, i32 %inner)
  ret i32 %r
}

; CHECK-LABEL: {{^}}three_umax:
; CHECK: v_max3_u32
define i32 @three_umax(i32 %a, i32 %b, i32 %c) {
  %inner = call i32 @llvm.umax(i32 %a, i32 %b)
  %r = call i32 @llvm.umax(i32 %c, i32 %inner)
  ret i32 %r
}

; CHECK-LABEL: {{^}}three_floats:
; CHECK-DAG: v_min3_f32 {{.*}}-|v
; CHECK-DAG: v_max3_f32
define <2 x float> @three_floats(float %a, float %b, float %c) {
  %abs = call nnan float @llvm.fabs(float %a)
  %negated = fneg nnan float %abs
  %low = call nnan float @llvm.minnum(float %negated, float %b)
  %min = call nnan float @llvm.minnum(float %low, float %c)
  %high = call nnan float @llvm.maxnum(float %a, float %b)
  %max = call nnan float @llvm.maxnum(float %high, float %c)
  %first = insertelement <2 x float> poison, float %min, i32 0
  %r = insertelement <2 x float> %first, float %max, i32 1
  ret <2 x float> %r
}

; CHECK-LABEL: {{^}}inner_minimum_is_used_twice:
; CHECK-COUNT-2: v_min_u32
define i32 @inner_minimum_is_used_twice(i32 %a, i32 %b, i32 %c) {
  %inner = call i32 @llvm.umin(i32 %a, i32 %b)
  %outer = call i32 @llvm.umin(i32 %inner, i32 %c)
  %r = xor i32 %inner, %outer
  ret i32 %r
}
