; Each combine fires, and leaves its near misses alone. Generated kernels with
; --idioms check the values.

; RUN: %llc -mcpu=gfx1100 < %s | FileCheck %s --check-prefixes=CHECK,GFX11
; RUN: %llc -mcpu=gfx942 < %s | FileCheck %s --check-prefixes=CHECK,GFX9

; CHECK-LABEL: {{^}}bytes_of_two_words:
; CHECK-NOT: v_and
; CHECK: v_perm_b32
; CHECK-NOT: v_or
define i32 @bytes_of_two_words(i32 %a, i32 %b) {
  %down = lshr i32 %a, 8
  %even = and i32 %down, u0xff00ff
  %up = shl i32 %b, 8
  %odd = and i32 %up, u0xff00ff00
  %r = or i32 %even, %odd
  ret i32 %r
}

; CHECK-LABEL: {{^}}overlapping_bytes:
; CHECK-NOT: v_perm_b32
define i32 @overlapping_bytes(i32 %a, i32 %b) {
  %down = lshr i32 %a, 8
  %even = and i32 %down, u0xffffff
  %up = shl i32 %b, 8
  %odd = and i32 %up, u0xff00ff00
  %r = or i32 %even, %odd
  ret i32 %r
}

; CHECK-LABEL: {{^}}copy_sign:
; CHECK-NOT: v_and
; CHECK: v_bfi_b32
define float @copy_sign(float %a, float %b) {
  %r = call float @llvm.copysign(float %a, float %b)
  ret float %r
}

; CHECK-LABEL: {{^}}low_word_of_sum:
; CHECK-NOT: {{_co_|_u64|x2|_b64 v}}
; CHECK: s_setpc
define i32 @low_word_of_sum(i64 %a, ptr addrspace(1) %p) {
  %b = load i64, ptr addrspace(1) %p
  %sum = add i64 %a, %b
  %up = shl i64 %sum, 32
  %pair = bitcast i64 %up to <2 x i32>
  %r = extractelement <2 x i32> %pair, i32 1
  ret i32 %r
}

; CHECK-LABEL: {{^}}low_word_of_volatile_load:
; CHECK: global_load_{{dwordx2|b64}}
define i32 @low_word_of_volatile_load(ptr addrspace(1) %p) {
  %b = load volatile i64, ptr addrspace(1) %p
  %r = trunc i64 %b to i32
  ret i32 %r
}

; CHECK-LABEL: {{^}}scaled_sign_extension:
; CHECK-NOT: v_ashr
; CHECK: v_mad_i64_i32 {{.*}}, 16,
define i64 @scaled_sign_extension(i64 %base, i64 %id) {
  %up = shl i64 %id, 32
  %offset = ashr exact i64 %up, 28
  %r = add i64 %base, %offset
  ret i64 %r
}

; CHECK-LABEL: {{^}}signed_quotient:
; CHECK-NOT: v_rcp
define i64 @signed_quotient(i64 %x) {
  %r = sdiv i64 %x, -1000
  ret i64 %r
}

; CHECK-LABEL: {{^}}signed_remainder:
; CHECK-NOT: {{v_rcp|v_mul|v_mad}}
define i64 @signed_remainder(i64 %x) {
  %r = srem i64 %x, 16
  ret i64 %r
}

; CHECK-LABEL: {{^}}sign_of_sign:
; CHECK-COUNT-3: v_ashrrev_i32
; CHECK-NOT: v_ashrrev_i32
define i64 @sign_of_sign(i32 %i) {
  %tile = sdiv i32 %i, 64
  %wide = sext i32 %tile to i64
  %r = sdiv i64 %wide, 8
  ret i64 %r
}

; CHECK-LABEL: {{^}}count_condition:
; CHECK-NOT: v_cndmask
; CHECK: {{v_addc_co|v_add_co_ci}}
define i32 @count_condition(i32 %n, float %x) {
  %small = fcmp olt float %x, 1.0
  %one = zext i1 %small to i32
  %r = add i32 %n, %one
  ret i32 %r
}

; CHECK-LABEL: {{^}}compared_condition:
; CHECK-COUNT-2: v_cmp
; CHECK-NOT: v_cmp
define <2 x i32> @compared_condition(<2 x float> %x, <2 x i32> %a) {
  %small = fcmp olt <2 x float> %x, splat (float 1.0)
  %mask = sext <2 x i1> %small to <2 x i32>
  %large = icmp sgt <2 x i32> %mask, splat (i32 -1)
  %r = select <2 x i1> %large, <2 x i32> %a, <2 x i32> zeroinitializer
  ret <2 x i32> %r
}

; CHECK-LABEL: {{^}}two_scalar_addends:
; GFX9: s_add_i32
; GFX9-NOT: v_mov
; GFX11: v_add3_u32
define i32 @two_scalar_addends(i32 %v, i32 inreg %s, i32 inreg %t) {
  %first = add i32 %v, %s
  %r = add i32 %first, %t
  ret i32 %r
}

; CHECK-LABEL: {{^}}product_in_sum_of_three:
; CHECK: v_mul_lo_u32
; CHECK: v_add3_u32
define i32 @product_in_sum_of_three(i32 %a, i32 %b, i32 %c, i32 %d) {
  %product = mul i32 %a, %b
  %sum = add i32 %c, %d
  %r = add i32 %product, %sum
  ret i32 %r
}

; CHECK-LABEL: {{^}}odd_factor:
; CHECK: v_lshl_add_u32 v0, v0, 3, v0
define i32 @odd_factor(i32 %x) {
  %r = mul i32 %x, 9
  ret i32 %r
}

; CHECK-LABEL: {{^}}high_half_twice:
; CHECK-NOT: {{v_lshr|v_pack|v_mov}}
; CHECK: v_pk_mul_f16 v0, v0, v1 op_sel:[0,1]{{$}}
define <2 x half> @high_half_twice(<2 x half> %a, <2 x half> %b) {
  %splat = shufflevector <2 x half> %b, <2 x half> poison, <2 x i32> <i32 1, i32 1>
  %r = fmul <2 x half> %a, %splat
  ret <2 x half> %r
}

; CHECK-LABEL: {{^}}large_offset:
; CHECK-NOT: {{_co_|_u64}}
; CHECK: global_store_{{.*}}, s[{{.*}}] offset:4
define amdgpu_kernel void @large_offset(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %row = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %far = getelementptr i8, ptr addrspace(1) %row, i32 65540
  store i32 %id, ptr addrspace(1) %far
  ret void
}

; The sum might not fit the offset's word.
; CHECK-LABEL: {{^}}large_offset_of_unknown:
; CHECK: global_store_{{.*}}, off offset:4
define void @large_offset_of_unknown(ptr addrspace(1) inreg %p, i32 %i) {
  %wide = zext i32 %i to i64
  %row = getelementptr i8, ptr addrspace(1) %p, i64 %wide
  %far = getelementptr i8, ptr addrspace(1) %row, i32 65540
  store i32 %i, ptr addrspace(1) %far
  ret void
}

; CHECK-LABEL: {{^}}offset_behind_cast:
; CHECK: flat_load_{{.*}} offset:8
define i32 @offset_behind_cast(ptr addrspace(1) %p) {
  %field = getelementptr inbounds i8, ptr addrspace(1) %p, i64 8
  %flat = addrspacecast ptr addrspace(1) %field to ptr
  %r = load volatile i32, ptr %flat
  ret i32 %r
}
