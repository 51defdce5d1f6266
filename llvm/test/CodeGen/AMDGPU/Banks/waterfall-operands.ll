; Each operand that must be scalar although lanes may differ. It is compiled
; three times: uniform as written, with a divergent descriptor, and with a
; divergent second operand, which is soffset or the sampler. RSRC marks the
; operations that have no second one.

; DEFINE: %{cpu} =
; DEFINE: %{compile} = %llc -mtriple=amdgcn-amd-amdpal -mcpu=%{cpu} -amdgpu-atomic-optimizer-strategy=None
; DEFINE: %{match} = FileCheck %t/%{cpu}.ll --allow-unused-prefixes
; DEFINE: %{check} = %{compile} < %t/%{cpu}.ll | %{match} --implicit-check-not=v_readfirstlane \
; DEFINE:   && sed 's/inreg %%rsrc/%%rsrc/' %t/%{cpu}.ll | %{compile} \
; DEFINE:   | %{match} --check-prefixes=CHECK,LOOP,RSRC \
; DEFINE:   && sed 's/inreg %%second/%%second/' %t/%{cpu}.ll | %{compile} \
; DEFINE:   | %{match} --check-prefixes=CHECK,LOOP

; RUN: split-file %s %t
; REDEFINE: %{cpu} = gfx1201
; RUN: %{check}
; REDEFINE: %{cpu} = gfx900
; RUN: %{check}

;--- gfx1201.ll
; CHECK-LABEL: {{^}}load:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_load_b32
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @load(ptr addrspace(8) inreg %rsrc, i32 inreg %second) {
  %r = call i32 @llvm.amdgcn.struct.ptr.buffer.load(ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}load_ubyte:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_load_{{.*}}u8
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @load_ubyte(ptr addrspace(8) inreg %rsrc, i32 inreg %second) {
  %r = call i8 @llvm.amdgcn.struct.ptr.buffer.load(ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  store volatile i8 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}load_sbyte:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_load_i8
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @load_sbyte(ptr addrspace(8) inreg %rsrc, i32 inreg %second) {
  %r = call i8 @llvm.amdgcn.struct.ptr.buffer.load(ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  %wide = sext i8 %r to i32
  store volatile i32 %wide, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}load_ushort:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_load_{{.*}}16
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @load_ushort(ptr addrspace(8) inreg %rsrc, i32 inreg %second) {
  %r = call i16 @llvm.amdgcn.struct.ptr.buffer.load(ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  store volatile i16 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}load_sshort:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_load_i16
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @load_sshort(ptr addrspace(8) inreg %rsrc, i32 inreg %second) {
  %r = call i16 @llvm.amdgcn.struct.ptr.buffer.load(ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  %wide = sext i16 %r to i32
  store volatile i32 %wide, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}load_word_tfe:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_load_b32 {{.*}} tfe
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @load_word_tfe(ptr addrspace(8) inreg %rsrc, i32 inreg %second) {
  %r = call { i32, i32 } @llvm.amdgcn.struct.ptr.buffer.load(ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  store volatile { i32, i32 } %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}load_ubyte_tfe:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_load_u8 {{.*}} tfe
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @load_ubyte_tfe(ptr addrspace(8) inreg %rsrc, i32 inreg %second) {
  %r = call { i8, i32 } @llvm.amdgcn.struct.ptr.buffer.load(ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  store volatile { i8, i32 } %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}load_ushort_tfe:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_load_u16 {{.*}} tfe
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @load_ushort_tfe(ptr addrspace(8) inreg %rsrc, i32 inreg %second) {
  %r = call { i16, i32 } @llvm.amdgcn.struct.ptr.buffer.load(ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  store volatile { i16, i32 } %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}load_format:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_load_format_x
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @load_format(ptr addrspace(8) inreg %rsrc, i32 inreg %second) {
  %r = call float @llvm.amdgcn.struct.ptr.buffer.load.format(ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  store volatile float %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}load_format_tfe:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_load_format_x {{.*}} tfe
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @load_format_tfe(ptr addrspace(8) inreg %rsrc, i32 inreg %second) {
  %r = call { float, i32 } @llvm.amdgcn.struct.ptr.buffer.load.format(ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  store volatile { float, i32 } %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}load_format_d16:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_load_d16_format_x
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @load_format_d16(ptr addrspace(8) inreg %rsrc, i32 inreg %second) {
  %r = call half @llvm.amdgcn.struct.ptr.buffer.load.format(ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  store volatile half %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}typed_load:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}tbuffer_load_format_x
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @typed_load(ptr addrspace(8) inreg %rsrc, i32 inreg %second) {
  %r = call float @llvm.amdgcn.struct.ptr.tbuffer.load(ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 22, i32 0)
  store volatile float %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}typed_load_d16:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}tbuffer_load_d16_format_x
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @typed_load_d16(ptr addrspace(8) inreg %rsrc, i32 inreg %second) {
  %r = call half @llvm.amdgcn.struct.ptr.tbuffer.load(ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 22, i32 0)
  store volatile half %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}store:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_store_b32
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @store(ptr addrspace(8) inreg %rsrc, i32 inreg %second, i32 %v) {
  call void @llvm.amdgcn.struct.ptr.buffer.store(i32 %v, ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}store_byte:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_store_b8
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @store_byte(ptr addrspace(8) inreg %rsrc, i32 inreg %second, i8 %v) {
  call void @llvm.amdgcn.struct.ptr.buffer.store(i8 %v, ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}store_short:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_store_b16
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @store_short(ptr addrspace(8) inreg %rsrc, i32 inreg %second, i16 %v) {
  call void @llvm.amdgcn.struct.ptr.buffer.store(i16 %v, ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}store_format:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_store_format_x
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @store_format(ptr addrspace(8) inreg %rsrc, i32 inreg %second, float %v) {
  call void @llvm.amdgcn.struct.ptr.buffer.store.format(float %v, ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}store_format_d16:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_store_d16_format_x
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @store_format_d16(ptr addrspace(8) inreg %rsrc, i32 inreg %second, half %v) {
  call void @llvm.amdgcn.struct.ptr.buffer.store.format(half %v, ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}typed_store:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}tbuffer_store_format_x
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @typed_store(ptr addrspace(8) inreg %rsrc, i32 inreg %second, float %v) {
  call void @llvm.amdgcn.struct.ptr.tbuffer.store(float %v, ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 22, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}typed_store_d16:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}tbuffer_store_d16_format_x
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @typed_store_d16(ptr addrspace(8) inreg %rsrc, i32 inreg %second, half %v) {
  call void @llvm.amdgcn.struct.ptr.tbuffer.store(half %v, ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 22, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}atomic_swap:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_atomic_swap
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @atomic_swap(ptr addrspace(8) inreg %rsrc, i32 inreg %second, i32 %v) {
  %r = call i32 @llvm.amdgcn.struct.ptr.buffer.atomic.swap(i32 %v, ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}atomic_add:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_atomic_add_u32
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @atomic_add(ptr addrspace(8) inreg %rsrc, i32 inreg %second, i32 %v) {
  %r = call i32 @llvm.amdgcn.struct.ptr.buffer.atomic.add(i32 %v, ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}atomic_sub:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_atomic_sub_u32
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @atomic_sub(ptr addrspace(8) inreg %rsrc, i32 inreg %second, i32 %v) {
  %r = call i32 @llvm.amdgcn.struct.ptr.buffer.atomic.sub(i32 %v, ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}atomic_smin:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_atomic_min_i32
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @atomic_smin(ptr addrspace(8) inreg %rsrc, i32 inreg %second, i32 %v) {
  %r = call i32 @llvm.amdgcn.struct.ptr.buffer.atomic.smin(i32 %v, ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}atomic_umin:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_atomic_min_u32
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @atomic_umin(ptr addrspace(8) inreg %rsrc, i32 inreg %second, i32 %v) {
  %r = call i32 @llvm.amdgcn.struct.ptr.buffer.atomic.umin(i32 %v, ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}atomic_smax:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_atomic_max_i32
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @atomic_smax(ptr addrspace(8) inreg %rsrc, i32 inreg %second, i32 %v) {
  %r = call i32 @llvm.amdgcn.struct.ptr.buffer.atomic.smax(i32 %v, ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}atomic_umax:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_atomic_max_u32
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @atomic_umax(ptr addrspace(8) inreg %rsrc, i32 inreg %second, i32 %v) {
  %r = call i32 @llvm.amdgcn.struct.ptr.buffer.atomic.umax(i32 %v, ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}atomic_and:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_atomic_and
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @atomic_and(ptr addrspace(8) inreg %rsrc, i32 inreg %second, i32 %v) {
  %r = call i32 @llvm.amdgcn.struct.ptr.buffer.atomic.and(i32 %v, ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}atomic_or:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_atomic_or
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @atomic_or(ptr addrspace(8) inreg %rsrc, i32 inreg %second, i32 %v) {
  %r = call i32 @llvm.amdgcn.struct.ptr.buffer.atomic.or(i32 %v, ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}atomic_xor:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_atomic_xor
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @atomic_xor(ptr addrspace(8) inreg %rsrc, i32 inreg %second, i32 %v) {
  %r = call i32 @llvm.amdgcn.struct.ptr.buffer.atomic.xor(i32 %v, ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}atomic_inc:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_atomic_inc
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @atomic_inc(ptr addrspace(8) inreg %rsrc, i32 inreg %second, i32 %v) {
  %r = call i32 @llvm.amdgcn.struct.ptr.buffer.atomic.inc(i32 %v, ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}atomic_dec:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_atomic_dec
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @atomic_dec(ptr addrspace(8) inreg %rsrc, i32 inreg %second, i32 %v) {
  %r = call i32 @llvm.amdgcn.struct.ptr.buffer.atomic.dec(i32 %v, ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}atomic_sub_clamp_u32:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_atomic_sub_clamp
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @atomic_sub_clamp_u32(ptr addrspace(8) inreg %rsrc, i32 inreg %second, i32 %v) {
  %r = call i32 @llvm.amdgcn.struct.ptr.buffer.atomic.sub.clamp.u32(i32 %v, ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}atomic_cond_sub_u32:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_atomic_cond_sub
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @atomic_cond_sub_u32(ptr addrspace(8) inreg %rsrc, i32 inreg %second, i32 %v) {
  %r = call i32 @llvm.amdgcn.struct.ptr.buffer.atomic.cond.sub.u32(i32 %v, ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}atomic_fadd:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_atomic_add_f32
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @atomic_fadd(ptr addrspace(8) inreg %rsrc, i32 inreg %second, float %v) {
  %r = call float @llvm.amdgcn.struct.ptr.buffer.atomic.fadd(float %v, ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  store volatile float %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}atomic_fmin:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_atomic_min_num_f32
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @atomic_fmin(ptr addrspace(8) inreg %rsrc, i32 inreg %second, float %v) {
  %r = call float @llvm.amdgcn.struct.ptr.buffer.atomic.fmin(float %v, ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  store volatile float %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}atomic_fmax:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_atomic_max_num_f32
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @atomic_fmax(ptr addrspace(8) inreg %rsrc, i32 inreg %second, float %v) {
  %r = call float @llvm.amdgcn.struct.ptr.buffer.atomic.fmax(float %v, ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  store volatile float %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}atomic_cmpswap:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_atomic_cmpswap
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @atomic_cmpswap(ptr addrspace(8) inreg %rsrc, i32 inreg %second, i32 %v) {
  %r = call i32 @llvm.amdgcn.struct.ptr.buffer.atomic.cmpswap(i32 %v, i32 %v, ptr addrspace(8) %rsrc, i32 1, i32 0, i32 %second, i32 0)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}scalar_load_u32:
; RSRC: [[HEADER:.LBB[0-9_]+]]:
; RSRC: v_readfirstlane_b32
; CHECK: {{^ }}{{(s_)?}}buffer_load_b32
; RSRC: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @scalar_load_u32(<4 x i32> inreg %rsrc) {
  %r = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %rsrc, i32 4, i32 0)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}scalar_load_u8:
; RSRC: [[HEADER:.LBB[0-9_]+]]:
; RSRC: v_readfirstlane_b32
; CHECK: {{^ }}{{(s_)?}}buffer_load_u8
; RSRC: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @scalar_load_u8(<4 x i32> inreg %rsrc) {
  %r = call i8 @llvm.amdgcn.s.buffer.load(<4 x i32> %rsrc, i32 4, i32 0)
  store volatile i8 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}scalar_load_i8:
; RSRC: [[HEADER:.LBB[0-9_]+]]:
; RSRC: v_readfirstlane_b32
; CHECK: {{^ }}{{(s_)?}}buffer_load_i8
; RSRC: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @scalar_load_i8(<4 x i32> inreg %rsrc) {
  %r = call i8 @llvm.amdgcn.s.buffer.load(<4 x i32> %rsrc, i32 4, i32 0)
  %wide = sext i8 %r to i32
  store volatile i32 %wide, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}scalar_load_u16:
; RSRC: [[HEADER:.LBB[0-9_]+]]:
; RSRC: v_readfirstlane_b32
; CHECK: {{^ }}{{(s_)?}}buffer_load_u16
; RSRC: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @scalar_load_u16(<4 x i32> inreg %rsrc) {
  %r = call i16 @llvm.amdgcn.s.buffer.load(<4 x i32> %rsrc, i32 4, i32 0)
  store volatile i16 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}scalar_load_i16:
; RSRC: [[HEADER:.LBB[0-9_]+]]:
; RSRC: v_readfirstlane_b32
; CHECK: {{^ }}{{(s_)?}}buffer_load_i16
; RSRC: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @scalar_load_i16(<4 x i32> inreg %rsrc) {
  %r = call i16 @llvm.amdgcn.s.buffer.load(<4 x i32> %rsrc, i32 4, i32 0)
  %wide = sext i16 %r to i32
  store volatile i32 %wide, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}image_load:
; RSRC: [[HEADER:.LBB[0-9_]+]]:
; RSRC: v_readfirstlane_b32
; CHECK: {{^ }}image_load
; RSRC: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @image_load(<8 x i32> inreg %rsrc) {
  %r = call float @llvm.amdgcn.image.load.1d(i32 1, i32 0, <8 x i32> %rsrc, i32 0, i32 0)
  store volatile float %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}image_load_d16:
; RSRC: [[HEADER:.LBB[0-9_]+]]:
; RSRC: v_readfirstlane_b32
; CHECK: {{^ }}image_load {{.*}} d16
; RSRC: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @image_load_d16(<8 x i32> inreg %rsrc) {
  %r = call half @llvm.amdgcn.image.load.1d(i32 1, i32 0, <8 x i32> %rsrc, i32 0, i32 0)
  store volatile half %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}image_store:
; RSRC: [[HEADER:.LBB[0-9_]+]]:
; RSRC: v_readfirstlane_b32
; CHECK: {{^ }}image_store
; RSRC: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @image_store(<8 x i32> inreg %rsrc) {
  call void @llvm.amdgcn.image.store.1d(float 1.0, i32 1, i32 0, <8 x i32> %rsrc, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}image_store_d16:
; RSRC: [[HEADER:.LBB[0-9_]+]]:
; RSRC: v_readfirstlane_b32
; CHECK: {{^ }}image_store {{.*}} d16
; RSRC: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @image_store_d16(<8 x i32> inreg %rsrc) {
  call void @llvm.amdgcn.image.store.1d(half 1.0, i32 1, i32 0, <8 x i32> %rsrc, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}image_atomic:
; RSRC: [[HEADER:.LBB[0-9_]+]]:
; RSRC: v_readfirstlane_b32
; CHECK: {{^ }}image_atomic_add
; RSRC: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @image_atomic(<8 x i32> inreg %rsrc) {
  %r = call i32 @llvm.amdgcn.image.atomic.add.1d(i32 1, i32 0, <8 x i32> %rsrc, i32 0, i32 0)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}image_sample:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}image_sample_lz
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @image_sample(<8 x i32> inreg %rsrc, <4 x i32> inreg %second) {
  %r = call float @llvm.amdgcn.image.sample.lz.1d(i32 1, float 0.0, <8 x i32> %rsrc, <4 x i32> %second, i1 false, i32 0, i32 0)
  store volatile float %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}image_sample_no_result:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}image_sample_lz off
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @image_sample_no_result(<8 x i32> inreg %rsrc, <4 x i32> inreg %second) {
  call void @llvm.amdgcn.image.sample.lz.1d.nortn(i32 1, float 0.0, <8 x i32> %rsrc, <4 x i32> %second, i1 false, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}ray:
; RSRC: [[HEADER:.LBB[0-9_]+]]:
; RSRC: v_readfirstlane_b32
; CHECK: {{^ }}image_bvh_intersect_ray
; RSRC: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @ray(<4 x i32> inreg %rsrc, <3 x float> %v) {
  %r = call <4 x i32> @llvm.amdgcn.image.bvh.intersect.ray(i32 0, float 1.0, <3 x float> %v, <3 x float> %v, <3 x float> %v, <4 x i32> %rsrc)
  store volatile <4 x i32> %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}ray_bvh8:
; RSRC: [[HEADER:.LBB[0-9_]+]]:
; RSRC: v_readfirstlane_b32
; CHECK: {{^ }}image_bvh8_intersect_ray
; RSRC: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @ray_bvh8(<4 x i32> inreg %rsrc, <3 x float> %v) {
  %r = call { <10 x i32>, <3 x float>, <3 x float> } @llvm.amdgcn.image.bvh8.intersect.ray(i64 0, float 1.0, i8 0, <3 x float> %v, <3 x float> %v, i32 0, <4 x i32> %rsrc)
  store volatile { <10 x i32>, <3 x float>, <3 x float> } %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}ray_bvh_dual:
; RSRC: [[HEADER:.LBB[0-9_]+]]:
; RSRC: v_readfirstlane_b32
; CHECK: {{^ }}image_bvh_dual_intersect_ray
; RSRC: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @ray_bvh_dual(<4 x i32> inreg %rsrc, <3 x float> %v) {
  %r = call { <10 x i32>, <3 x float>, <3 x float> } @llvm.amdgcn.image.bvh.dual.intersect.ray(i64 0, float 1.0, i8 0, <3 x float> %v, <3 x float> %v, <2 x i32> zeroinitializer, <4 x i32> %rsrc)
  store volatile { <10 x i32>, <3 x float>, <3 x float> } %r, ptr addrspace(1) null
  ret void
}

;--- gfx900.ll
; CHECK-LABEL: {{^}}raw_to_lds:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_load_dword {{.*}} lds
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @raw_to_lds(<4 x i32> inreg %rsrc, i32 inreg %second) {
  call void @llvm.amdgcn.raw.buffer.load.lds(<4 x i32> %rsrc, ptr addrspace(3) null, i32 4, i32 0, i32 %second, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}raw_ptr_to_lds:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_load_dword {{.*}} lds
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @raw_ptr_to_lds(ptr addrspace(8) inreg %rsrc, i32 inreg %second) {
  call void @llvm.amdgcn.raw.ptr.buffer.load.lds(ptr addrspace(8) %rsrc, ptr addrspace(3) null, i32 4, i32 0, i32 %second, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}struct_to_lds:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_load_dword {{.*}} lds
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @struct_to_lds(<4 x i32> inreg %rsrc, i32 inreg %second) {
  call void @llvm.amdgcn.struct.buffer.load.lds(<4 x i32> %rsrc, ptr addrspace(3) null, i32 4, i32 1, i32 0, i32 %second, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}struct_ptr_to_lds:
; LOOP: [[HEADER:.LBB[0-9_]+]]:
; LOOP: v_readfirstlane_b32
; CHECK: {{^ }}buffer_load_dword {{.*}} lds
; LOOP: s_cbranch_{{.*}} [[HEADER]]
define amdgpu_ps void @struct_ptr_to_lds(ptr addrspace(8) inreg %rsrc, i32 inreg %second) {
  call void @llvm.amdgcn.struct.ptr.buffer.load.lds(ptr addrspace(8) %rsrc, ptr addrspace(3) null, i32 4, i32 1, i32 0, i32 %second, i32 0, i32 0)
  ret void
}
