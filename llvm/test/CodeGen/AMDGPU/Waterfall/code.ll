; The finished loops on each generation.
; DEFINE: %{check} = FileCheck %s --implicit-check-not=v_readfirstlane --implicit-check-not=saveexec
; RUN: %llc -mcpu=gfx900 < %s | %{check} -DREST=s_andn2_wrexec_b64
; RUN: %llc -mcpu=gfx942 < %s | %{check} -DREST=s_andn2_wrexec_b64
; RUN: %llc -mcpu=gfx1030 < %s | %{check} -DREST=s_andn2_wrexec_b32
; RUN: %llc -mcpu=gfx1100 < %s | %{check} -DREST=s_and_not1_wrexec_b32
; RUN: %llc -mcpu=gfx1100 -mattr=+wavefrontsize64 < %s | %{check} -DREST=s_and_not1_wrexec_b64
; RUN: %llc -mcpu=gfx1201 < %s | %{check} -DREST=s_and_not1_wrexec_b32

; gfx8 lacks the instruction, and -O0 does not look for it.
; RUN: %llc -mcpu=gfx803 < %s | FileCheck %s --check-prefix=LONG --implicit-check-not=wrexec
; RUN: %llc -mcpu=gfx942 -O0 < %s | FileCheck %s --check-prefix=LONG --implicit-check-not=wrexec
; LONG: s_and_saveexec_b64
; LONG: s_xor_b64 exec, exec

; CHECK-LABEL: {{^}}fused:
; CHECK: [[LOOP:.LBB[0-9_]+]]:
; CHECK-COUNT-4: v_readfirstlane
; CHECK: v_cmpx_eq
; CHECK: buffer_load
; CHECK: buffer_store
; CHECK: [[REST]] [[LANES:[^,]+]], [[LANES]]
; CHECK: s_cbranch_execnz [[LOOP]]
define void @fused(ptr addrspace(8) %buffer) {
  %x = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %buffer, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store(i32 %x, ptr addrspace(8) %buffer, i32 64, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}interleaved:
; CHECK: v_readfirstlane
; CHECK-COUNT-2: buffer_load
; CHECK: [[REST]]
; CHECK: v_readfirstlane
; CHECK-COUNT-2: buffer_load
; CHECK: [[REST]]
define [4 x i32] @interleaved(ptr addrspace(8) inreg %buffer, i32 %a, i32 %b) {
  %w = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %buffer, i32 0, i32 %a, i32 0)
  %x = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %buffer, i32 0, i32 %b, i32 0)
  %y = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %buffer, i32 64, i32 %a, i32 0)
  %z = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %buffer, i32 64, i32 %b, i32 0)
  %one = insertvalue [4 x i32] poison, i32 %w, 0
  %two = insertvalue [4 x i32] %one, i32 %x, 1
  %three = insertvalue [4 x i32] %two, i32 %y, 2
  %all = insertvalue [4 x i32] %three, i32 %z, 3
  ret [4 x i32] %all
}

; CHECK-LABEL: {{^}}narrowed:
; CHECK-COUNT-2: v_readfirstlane
; CHECK-DAG: v_cmpx_eq_u64
; CHECK-DAG: s_load_{{dwordx4|b128}} [[DESCRIPTOR:s\[[0-9:]+\]]]
; CHECK: buffer_load_{{.*}} [[DESCRIPTOR]]
; CHECK: [[REST]]
define i32 @narrowed(ptr addrspace(4) inreg %table, i32 %key) {
  %slot = getelementptr <4 x i32>, ptr addrspace(4) %table, i32 %key
  %buffer = load <4 x i32>, ptr addrspace(4) %slot
  %x = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %buffer, i32 0, i32 0, i32 0)
  ret i32 %x
}

; Several members of one record have its address as their key.
; CHECK-LABEL: {{^}}record:
; CHECK-COUNT-2: v_readfirstlane
; CHECK: [[REST]]
define i32 @record(ptr addrspace(4) inreg %table, i32 %key) {
  %record = getelementptr <8 x i32>, ptr addrspace(4) %table, i32 %key
  %base = load ptr addrspace(1), ptr addrspace(4) %record
  %member = getelementptr i8, ptr addrspace(4) %record, i32 24
  %rest = load <2 x i32>, ptr addrspace(4) %member
  %size = extractelement <2 x i32> %rest, i32 0
  %flags = extractelement <2 x i32> %rest, i32 1
  %wide = zext i32 %size to i64
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %base, i16 0, i64 %wide, i32 %flags)
  %x = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %buffer, i32 0, i32 0, i32 0)
  ret i32 %x
}

; A pointer is masked once, and compared as a whole.
; CHECK-LABEL: {{^}}from_pointer:
; CHECK: v_and_b32
; CHECK-COUNT-2: v_readfirstlane
; CHECK: v_cmpx_eq_u64
; CHECK-NOT: s_and_b32
; CHECK: [[REST]]
define i32 @from_pointer(ptr addrspace(1) %p) {
  %base = load ptr addrspace(1), ptr addrspace(1) %p
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %base, i16 0, i64 256, i32 822243328)
  %x = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %buffer, i32 0, i32 0, i32 0)
  ret i32 %x
}

; The two descriptors agree in all but one word.
; CHECK-LABEL: {{^}}uniform_words:
; CHECK: v_readfirstlane
; CHECK: v_cmpx_eq_u32
; CHECK: [[REST]]
define i32 @uniform_words(i32 inreg %high, i32 %a, i32 %b, i1 %which) {
  %common = insertelement <4 x i32> <i32 0, i32 0, i32 256, i32 822243328>, i32 %high, i32 1
  %first = insertelement <4 x i32> %common, i32 %a, i32 0
  %second = insertelement <4 x i32> %common, i32 %b, i32 0
  %buffer = select i1 %which, <4 x i32> %first, <4 x i32> %second
  %x = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %buffer, i32 0, i32 0, i32 0)
  ret i32 %x
}

; CHECK-LABEL: {{^}}hoisted:
; CHECK: [[OUTER:.LBB[0-9_]+]]:
; CHECK-COUNT-4: v_readfirstlane
; CHECK: [[INNER:.LBB[0-9_]+]]:
; CHECK: buffer_load
; CHECK: s_cbranch_scc{{[01]}} [[INNER]]
; CHECK: [[REST]]
; CHECK: s_cbranch_execnz [[OUTER]]
define i32 @hoisted(ptr addrspace(8) %buffer, i32 inreg %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %offset = phi i32 [0, %entry], [%x, %loop]
  %x = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %buffer, i32 %offset, i32 0, i32 0)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done, !llvm.loop !0
done:
  ret i32 %x
}

!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}
