; RUN: not llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx1100 -filetype=null < %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=warning

; What the hardware cannot do is an error that names it, and compilation goes on.

; CHECK: error: k.cl:7:3: in function sine {{.*}}: llvm.sin of type double is not supported on gfx1100
define double @sine(double %x) !dbg !3 {
  %r = call double @llvm.sin(double %x), !dbg !4
  ret double %r
}

; CHECK: error: {{.*}}: a branch to a computed address is not supported on gfx1100
define i32 @computed_goto(ptr %label) {
  indirectbr ptr %label, [label %one, label %two]
one:
  ret i32 1
two:
  ret i32 2
}

; CHECK: error: {{.*}}: fadd of type fp128 is not supported on gfx1100
define fp128 @quad(fp128 %x) {
  %r = fadd fp128 %x, %x
  ret fp128 %r
}

; CHECK: error: {{.*}}: inline assembly constraint 'I' for this input of type i32 is not supported
define void @immediate() {
  call void asm sideeffect "s_nop $0", "I"(i32 65)
  ret void
}

; CHECK: error: {{.*}}: llvm.amdgcn.mfma.f32.4x4x1f32 of type <4 x float> is not supported on gfx1100
define <4 x float> @matrix(float %a, <4 x float> %c) {
  %r = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x1f32(
      float %a, float %a, <4 x float> %c, i32 0, i32 0, i32 0)
  ret <4 x float> %r
}

; CHECK: error: {{.*}}: llvm.amdgcn.rcp of type bfloat is not supported on gfx1100
define bfloat @reciprocal(bfloat %x) {
  %r = call bfloat @llvm.amdgcn.rcp(bfloat %x)
  ret bfloat %r
}

; CHECK: error: {{.*}}.buffer.atomic.fadd of type <2 x bfloat> is not supported on gfx1100
define void @atomic(<2 x bfloat> %x, ptr addrspace(8) inreg %buffer) {
  call <2 x bfloat> @llvm.amdgcn.raw.ptr.buffer.atomic.fadd(
      <2 x bfloat> %x, ptr addrspace(8) %buffer, i32 0, i32 0, i32 0)
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "k.cl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "sine", file: !1, line: 6, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 7, column: 3, scope: !3)
