; Each operand that must be scalar, and on which the program promises that all
; lanes agree. As written it is uniform, and nothing is read. Without inreg it
; is divergent, and the first lane is read with no loop.

; DEFINE: %{cpu} =
; DEFINE: %{compile} = %llc -mtriple=amdgcn-amd-amdpal -mcpu=%{cpu}
; DEFINE: %{check} = %{compile} < %t/%{cpu}.ll \
; DEFINE:   | FileCheck %t/%{cpu}.ll --implicit-check-not=v_readfirstlane \
; DEFINE:   && sed 's/ inreg//g' %t/%{cpu}.ll | %{compile} \
; DEFINE:   | FileCheck %t/%{cpu}.ll --check-prefixes=CHECK,DIVERGENT --implicit-check-not=saveexec

; RUN: split-file %s %t
; REDEFINE: %{cpu} = gfx900
; RUN: %{check}
; REDEFINE: %{cpu} = gfx1100
; RUN: %{check}
; REDEFINE: %{cpu} = gfx1201
; RUN: %{check}
; REDEFINE: %{cpu} = gfx1250
; RUN: %{check}

;--- gfx900.ll
; CHECK-LABEL: {{^}}ds_gws_sema_v:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}ds_gws_sema_v
define amdgpu_ps void @ds_gws_sema_v(i32 inreg %m) {
  call void @llvm.amdgcn.ds.gws.sema.v(i32 %m)
  ret void
}

; CHECK-LABEL: {{^}}ds_gws_sema_p:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}ds_gws_sema_p
define amdgpu_ps void @ds_gws_sema_p(i32 inreg %m) {
  call void @llvm.amdgcn.ds.gws.sema.p(i32 %m)
  ret void
}

; CHECK-LABEL: {{^}}ds_gws_sema_release_all:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}ds_gws_sema_release_all
define amdgpu_ps void @ds_gws_sema_release_all(i32 inreg %m) {
  call void @llvm.amdgcn.ds.gws.sema.release.all(i32 %m)
  ret void
}

; CHECK-LABEL: {{^}}s_ttracedata:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}s_ttracedata
define amdgpu_ps void @s_ttracedata(i32 inreg %m) {
  call void @llvm.amdgcn.s.ttracedata(i32 %m)
  ret void
}

; CHECK-LABEL: {{^}}ds_gws_init:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}ds_gws_init
define amdgpu_ps void @ds_gws_init(i32 inreg %m, i32 %v) {
  call void @llvm.amdgcn.ds.gws.init(i32 %v, i32 %m)
  ret void
}

; CHECK-LABEL: {{^}}ds_gws_barrier:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}ds_gws_barrier
define amdgpu_ps void @ds_gws_barrier(i32 inreg %m, i32 %v) {
  call void @llvm.amdgcn.ds.gws.barrier(i32 %v, i32 %m)
  ret void
}

; CHECK-LABEL: {{^}}ds_gws_sema_br:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}ds_gws_sema_br
define amdgpu_ps void @ds_gws_sema_br(i32 inreg %m, i32 %v) {
  call void @llvm.amdgcn.ds.gws.sema.br(i32 %v, i32 %m)
  ret void
}

; CHECK-LABEL: {{^}}ds_ordered_add:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}ds_ordered_count
define amdgpu_ps void @ds_ordered_add(ptr addrspace(2) inreg %m, i32 %v) {
  %r = call i32 @llvm.amdgcn.ds.ordered.add(ptr addrspace(2) %m, i32 %v, i32 0, i32 0, i1 false, i32 1, i1 true, i1 true)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}ds_ordered_swap:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}ds_ordered_count
define amdgpu_ps void @ds_ordered_swap(ptr addrspace(2) inreg %m, i32 %v) {
  %r = call i32 @llvm.amdgcn.ds.ordered.swap(ptr addrspace(2) %m, i32 %v, i32 0, i32 0, i1 false, i32 1, i1 true, i1 true)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}ds_append:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}ds_append
define amdgpu_ps void @ds_append(ptr addrspace(3) inreg %m) {
  %r = call i32 @llvm.amdgcn.ds.append(ptr addrspace(3) %m, i1 false)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}ds_consume:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}ds_consume
define amdgpu_ps void @ds_consume(ptr addrspace(3) inreg %m) {
  %r = call i32 @llvm.amdgcn.ds.consume(ptr addrspace(3) %m, i1 false)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}s_sendmsg:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}s_sendmsg
define amdgpu_ps void @s_sendmsg(i32 inreg %m) {
  call void @llvm.amdgcn.s.sendmsg(i32 1, i32 %m)
  ret void
}

; CHECK-LABEL: {{^}}s_sendmsghalt:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}s_sendmsghalt
define amdgpu_ps void @s_sendmsghalt(i32 inreg %m) {
  call void @llvm.amdgcn.s.sendmsghalt(i32 1, i32 %m)
  ret void
}

; CHECK-LABEL: {{^}}s_setreg:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}s_setreg
define amdgpu_ps void @s_setreg(i32 inreg %m) {
  call void @llvm.amdgcn.s.setreg(i32 3, i32 %m)
  ret void
}

; CHECK-LABEL: {{^}}load_to_lds:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}global_load_dword {{.*}} lds
define amdgpu_ps void @load_to_lds(ptr addrspace(3) inreg %m, ptr addrspace(1) %p) {
  call void @llvm.amdgcn.load.to.lds(ptr addrspace(1) %p, ptr addrspace(3) %m, i32 4, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}global_load_lds:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}global_load_dword {{.*}} lds
define amdgpu_ps void @global_load_lds(ptr addrspace(3) inreg %m, ptr addrspace(1) %p) {
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %p, ptr addrspace(3) %m, i32 4, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}raw_lds:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}buffer_load_dword {{.*}} lds
define amdgpu_ps void @raw_lds(ptr addrspace(3) inreg %m) {
  call void @llvm.amdgcn.raw.buffer.load.lds(<4 x i32> zeroinitializer, ptr addrspace(3) %m, i32 4, i32 0, i32 0, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}raw_ptr_lds:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}buffer_load_dword {{.*}} lds
define amdgpu_ps void @raw_ptr_lds(ptr addrspace(3) inreg %m) {
  call void @llvm.amdgcn.raw.ptr.buffer.load.lds(ptr addrspace(8) poison, ptr addrspace(3) %m, i32 4, i32 0, i32 0, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}struct_lds:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}buffer_load_dword {{.*}} lds
define amdgpu_ps void @struct_lds(ptr addrspace(3) inreg %m) {
  call void @llvm.amdgcn.struct.buffer.load.lds(<4 x i32> zeroinitializer, ptr addrspace(3) %m, i32 4, i32 1, i32 0, i32 0, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}struct_ptr_lds:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}buffer_load_dword {{.*}} lds
define amdgpu_ps void @struct_ptr_lds(ptr addrspace(3) inreg %m) {
  call void @llvm.amdgcn.struct.ptr.buffer.load.lds(ptr addrspace(8) poison, ptr addrspace(3) %m, i32 4, i32 1, i32 0, i32 0, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}interp_mov:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}v_interp_mov_f32
define amdgpu_ps void @interp_mov(i32 inreg %m) {
  %r = call float @llvm.amdgcn.interp.mov(i32 0, i32 0, i32 0, i32 %m)
  store volatile float %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}interp_p1:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}v_interp_p1_f32
define amdgpu_ps void @interp_p1(i32 inreg %m, float %v) {
  %r = call float @llvm.amdgcn.interp.p1(float %v, i32 0, i32 0, i32 %m)
  store volatile float %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}interp_p2:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}v_interp_p2_f32
define amdgpu_ps void @interp_p2(i32 inreg %m, float %v) {
  %r = call float @llvm.amdgcn.interp.p2(float %v, float %v, i32 0, i32 0, i32 %m)
  store volatile float %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}interp_p1_f16:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}v_interp_p1ll_f16
define amdgpu_ps void @interp_p1_f16(i32 inreg %m, float %v) {
  %r = call float @llvm.amdgcn.interp.p1.f16(float %v, i32 0, i32 0, i1 false, i32 %m)
  store volatile float %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}interp_p2_f16:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}v_interp_p2{{.*}}_f16
define amdgpu_ps void @interp_p2_f16(i32 inreg %m, float %v) {
  %r = call half @llvm.amdgcn.interp.p2.f16(float %v, float %v, i32 0, i32 0, i1 false, i32 %m)
  store volatile half %r, ptr addrspace(1) null
  ret void
}

;--- gfx1100.ll
; CHECK-LABEL: {{^}}lds_direct_load:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}lds_direct_load
define amdgpu_ps void @lds_direct_load(i32 inreg %m) {
  %r = call float @llvm.amdgcn.lds.direct.load(i32 %m)
  store volatile float %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}lds_param_load:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}lds_param_load
define amdgpu_ps void @lds_param_load(i32 inreg %m) {
  %r = call float @llvm.amdgcn.lds.param.load(i32 0, i32 0, i32 %m)
  store volatile float %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}exp_row:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}exp {{.*}} row_en
define amdgpu_ps void @exp_row(i32 inreg %m, i32 %v) {
  call void @llvm.amdgcn.exp.row(i32 12, i32 1, i32 %v, i32 %v, i32 %v, i32 %v, i1 true, i32 %m)
  ret void
}

; CHECK-LABEL: {{^}}readlane:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}v_readlane_b32
define amdgpu_ps void @readlane(i32 inreg %m, i32 %v) {
  %r = call i32 @llvm.amdgcn.readlane(i32 %v, i32 %m)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}writelane:
; DIVERGENT-COUNT-2: v_readfirstlane_b32
; CHECK: {{^ }}v_writelane_b32
define amdgpu_ps void @writelane(i32 inreg %m, i32 inreg %n, i32 %v) {
  %r = call i32 @llvm.amdgcn.writelane(i32 %m, i32 %n, i32 %v)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}permlane16:
; DIVERGENT-COUNT-2: v_readfirstlane_b32
; CHECK: {{^ }}v_permlane16
define amdgpu_ps void @permlane16(i32 inreg %m, i32 inreg %n, i32 %v) {
  %r = call i32 @llvm.amdgcn.permlane16(i32 %v, i32 %v, i32 %m, i32 %n, i1 false, i1 false)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}permlanex16:
; DIVERGENT-COUNT-2: v_readfirstlane_b32
; CHECK: {{^ }}v_permlanex16
define amdgpu_ps void @permlanex16(i32 inreg %m, i32 inreg %n, i32 %v) {
  %r = call i32 @llvm.amdgcn.permlanex16(i32 %v, i32 %v, i32 %m, i32 %n, i1 false, i1 false)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}inverse_ballot:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}v_cndmask
define amdgpu_ps void @inverse_ballot(i32 inreg %m) {
  %r = call i1 @llvm.amdgcn.inverse.ballot(i32 %m)
  store volatile i1 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}s_bitreplicate:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}s_bitreplicate
define amdgpu_ps void @s_bitreplicate(i32 inreg %m) {
  %r = call i64 @llvm.amdgcn.s.bitreplicate(i32 %m)
  store volatile i64 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}s_quadmask:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}s_quadmask
define amdgpu_ps void @s_quadmask(i32 inreg %m) {
  %r = call i32 @llvm.amdgcn.s.quadmask(i32 %m)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}s_wqm:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}s_wqm
define amdgpu_ps void @s_wqm(i32 inreg %m) {
  %r = call i32 @llvm.amdgcn.s.wqm(i32 %m)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

;--- gfx1201.ll
; CHECK-LABEL: {{^}}s_sleep_var:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}s_sleep_var
define amdgpu_ps void @s_sleep_var(i32 inreg %m) {
  call void @llvm.amdgcn.s.sleep.var(i32 %m)
  ret void
}

; CHECK-LABEL: {{^}}s_get_barrier_state:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}s_get_barrier_state
define amdgpu_ps void @s_get_barrier_state(i32 inreg %m) {
  %r = call i32 @llvm.amdgcn.s.get.barrier.state(i32 %m)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}s_prefetch_data:
; DIVERGENT-COUNT-3: v_readfirstlane_b32
; CHECK: {{^ }}s_prefetch_data
define amdgpu_ps void @s_prefetch_data(ptr addrspace(4) inreg %p, i32 inreg %m) {
  call void @llvm.amdgcn.s.prefetch.data(ptr addrspace(4) %p, i32 %m)
  ret void
}

; CHECK-LABEL: {{^}}s_buffer_prefetch_data:
; DIVERGENT-COUNT-5: v_readfirstlane_b32
; CHECK: {{^ }}s_buffer_prefetch_data
define amdgpu_ps void @s_buffer_prefetch_data(ptr addrspace(8) inreg %p, i32 inreg %m) {
  call void @llvm.amdgcn.s.buffer.prefetch.data(ptr addrspace(8) %p, i32 0, i32 %m)
  ret void
}

;--- gfx1250.ll
; CHECK-LABEL: {{^}}s_barrier_join:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}s_barrier_join
define amdgpu_ps void @s_barrier_join(ptr addrspace(3) inreg %m) {
  call void @llvm.amdgcn.s.barrier.join(ptr addrspace(3) %m)
  ret void
}

; CHECK-LABEL: {{^}}s_wakeup_barrier:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}s_wakeup_barrier
define amdgpu_ps void @s_wakeup_barrier(ptr addrspace(3) inreg %m) {
  call void @llvm.amdgcn.s.wakeup.barrier(ptr addrspace(3) %m)
  ret void
}

; CHECK-LABEL: {{^}}s_barrier_init:
; DIVERGENT-COUNT-2: v_readfirstlane_b32
; CHECK: {{^ }}s_barrier_init
define amdgpu_ps void @s_barrier_init(ptr addrspace(3) inreg %m, i32 inreg %n) {
  call void @llvm.amdgcn.s.barrier.init(ptr addrspace(3) %m, i32 %n)
  ret void
}

; CHECK-LABEL: {{^}}s_barrier_signal_var:
; DIVERGENT-COUNT-2: v_readfirstlane_b32
; CHECK: {{^ }}s_barrier_signal
define amdgpu_ps void @s_barrier_signal_var(ptr addrspace(3) inreg %m, i32 inreg %n) {
  call void @llvm.amdgcn.s.barrier.signal.var(ptr addrspace(3) %m, i32 %n)
  ret void
}

; CHECK-LABEL: {{^}}s_get_named_barrier_state:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}s_get_barrier_state
define amdgpu_ps void @s_get_named_barrier_state(ptr addrspace(3) inreg %m) {
  %r = call i32 @llvm.amdgcn.s.get.named.barrier.state(ptr addrspace(3) %m)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}cluster_load_b32:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}cluster_load_b32
define amdgpu_ps void @cluster_load_b32(i32 inreg %m, ptr addrspace(1) %p) {
  %r = call i32 @llvm.amdgcn.cluster.load.b32(ptr addrspace(1) %p, i32 0, i32 %m)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}cluster_load_b64:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}cluster_load_b64
define amdgpu_ps void @cluster_load_b64(i32 inreg %m, ptr addrspace(1) %p) {
  %r = call <2 x i32> @llvm.amdgcn.cluster.load.b64(ptr addrspace(1) %p, i32 0, i32 %m)
  store volatile <2 x i32> %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}cluster_load_b128:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}cluster_load_b128
define amdgpu_ps void @cluster_load_b128(i32 inreg %m, ptr addrspace(1) %p) {
  %r = call <4 x i32> @llvm.amdgcn.cluster.load.b128(ptr addrspace(1) %p, i32 0, i32 %m)
  store volatile <4 x i32> %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}cluster_load_async_b8:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}cluster_load_async_to_lds_b8
define amdgpu_ps void @cluster_load_async_b8(i32 inreg %m, ptr addrspace(1) %p, ptr addrspace(3) %l) {
  call void @llvm.amdgcn.cluster.load.async.to.lds.b8(ptr addrspace(1) %p, ptr addrspace(3) %l, i32 0, i32 0, i32 %m)
  ret void
}

; CHECK-LABEL: {{^}}cluster_load_async_b32:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}cluster_load_async_to_lds_b32
define amdgpu_ps void @cluster_load_async_b32(i32 inreg %m, ptr addrspace(1) %p, ptr addrspace(3) %l) {
  call void @llvm.amdgcn.cluster.load.async.to.lds.b32(ptr addrspace(1) %p, ptr addrspace(3) %l, i32 0, i32 0, i32 %m)
  ret void
}

; CHECK-LABEL: {{^}}cluster_load_async_b64:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}cluster_load_async_to_lds_b64
define amdgpu_ps void @cluster_load_async_b64(i32 inreg %m, ptr addrspace(1) %p, ptr addrspace(3) %l) {
  call void @llvm.amdgcn.cluster.load.async.to.lds.b64(ptr addrspace(1) %p, ptr addrspace(3) %l, i32 0, i32 0, i32 %m)
  ret void
}

; CHECK-LABEL: {{^}}cluster_load_async_b128:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}cluster_load_async_to_lds_b128
define amdgpu_ps void @cluster_load_async_b128(i32 inreg %m, ptr addrspace(1) %p, ptr addrspace(3) %l) {
  call void @llvm.amdgcn.cluster.load.async.to.lds.b128(ptr addrspace(1) %p, ptr addrspace(3) %l, i32 0, i32 0, i32 %m)
  ret void
}

; CHECK-LABEL: {{^}}permlane_idx_gen:
; DIVERGENT: v_readfirstlane_b32
; CHECK: {{^ }}v_permlane_idx_gen
define amdgpu_ps void @permlane_idx_gen(i32 inreg %m, i32 %v) {
  %r = call i32 @llvm.amdgcn.permlane.idx.gen(i32 %v, i32 %m)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}permlane_bcast:
; DIVERGENT-COUNT-2: v_readfirstlane_b32
; CHECK: {{^ }}v_permlane_bcast
define amdgpu_ps void @permlane_bcast(i32 inreg %m, i32 inreg %n, i32 %v) {
  %r = call i32 @llvm.amdgcn.permlane.bcast(i32 %v, i32 %m, i32 %n)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}permlane_up:
; DIVERGENT-COUNT-2: v_readfirstlane_b32
; CHECK: {{^ }}v_permlane_up
define amdgpu_ps void @permlane_up(i32 inreg %m, i32 inreg %n, i32 %v) {
  %r = call i32 @llvm.amdgcn.permlane.up(i32 %v, i32 %m, i32 %n)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}permlane_down:
; DIVERGENT-COUNT-2: v_readfirstlane_b32
; CHECK: {{^ }}v_permlane_down
define amdgpu_ps void @permlane_down(i32 inreg %m, i32 inreg %n, i32 %v) {
  %r = call i32 @llvm.amdgcn.permlane.down(i32 %v, i32 %m, i32 %n)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}permlane_xor:
; DIVERGENT-COUNT-2: v_readfirstlane_b32
; CHECK: {{^ }}v_permlane_xor
define amdgpu_ps void @permlane_xor(i32 inreg %m, i32 inreg %n, i32 %v) {
  %r = call i32 @llvm.amdgcn.permlane.xor(i32 %v, i32 %m, i32 %n)
  store volatile i32 %r, ptr addrspace(1) null
  ret void
}

; CHECK-LABEL: {{^}}tensor_load_to_lds_d2:
; DIVERGENT-COUNT-12: v_readfirstlane_b32
; CHECK: {{^ }}tensor_load_to_lds
define amdgpu_ps void @tensor_load_to_lds_d2(<4 x i32> inreg %a, <8 x i32> inreg %b) {
  call void @llvm.amdgcn.tensor.load.to.lds.d2(<4 x i32> %a, <8 x i32> %b, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}tensor_store_from_lds_d2:
; DIVERGENT-COUNT-12: v_readfirstlane_b32
; CHECK: {{^ }}tensor_store_from_lds
define amdgpu_ps void @tensor_store_from_lds_d2(<4 x i32> inreg %a, <8 x i32> inreg %b) {
  call void @llvm.amdgcn.tensor.store.from.lds.d2(<4 x i32> %a, <8 x i32> %b, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}tensor_load_to_lds:
; DIVERGENT-COUNT-20: v_readfirstlane_b32
; CHECK: {{^ }}tensor_load_to_lds
define amdgpu_ps void @tensor_load_to_lds(<4 x i32> inreg %a, <8 x i32> inreg %b, <4 x i32> inreg %c, <4 x i32> inreg %d) {
  call void @llvm.amdgcn.tensor.load.to.lds(<4 x i32> %a, <8 x i32> %b, <4 x i32> %c, <4 x i32> %d, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}tensor_store_from_lds:
; DIVERGENT-COUNT-20: v_readfirstlane_b32
; CHECK: {{^ }}tensor_store_from_lds
define amdgpu_ps void @tensor_store_from_lds(<4 x i32> inreg %a, <8 x i32> inreg %b, <4 x i32> inreg %c, <4 x i32> inreg %d) {
  call void @llvm.amdgcn.tensor.store.from.lds(<4 x i32> %a, <8 x i32> %b, <4 x i32> %c, <4 x i32> %d, i32 0)
  ret void
}
