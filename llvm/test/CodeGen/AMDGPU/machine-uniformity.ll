; These results differ by lane although all operands are uniform. As a word of
; a descriptor, each needs a waterfall loop or a branch, and one lane's value
; will not do.

; RUN: %llc -mcpu=gfx1100 -stop-after=legalizer < %s -o %t.mir
; RUN: %llc -mcpu=gfx1100 -run-pass=print-machine-uniformity -filetype=null %t.mir 2>&1 | FileCheck %s
; RUN: %llc -mcpu=gfx1100 < %s | FileCheck %s --check-prefix=LOOP

; LOOP-COUNT-4: s_cbranch_execnz
; LOOP: s_and_saveexec

; CHECK-LABEL: for function: {{@?}}image_atomic
; CHECK: DIVERGENT: {{.*}}G_AMDGPU_INTRIN_IMAGE_LOAD
define i32 @image_atomic() {
  %x = call i32 @llvm.amdgcn.image.atomic.add.1d(i32 1, i32 0, <8 x i32> zeroinitializer, i32 0, i32 0)
  %rsrc = insertelement <4 x i32> splat (i32 1), i32 %x, i32 0
  %r = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %rsrc, i32 0, i32 0, i32 0)
  ret i32 %r
}

; CHECK-LABEL: for function: {{@?}}assembly
; CHECK: DIVERGENT: {{.*}}INLINEASM
define i32 @assembly() {
  %pair = call { i32, i32 } asm "; $0 $1", "=s,=v"()
  %x = extractvalue { i32, i32 } %pair, 1
  %rsrc = insertelement <4 x i32> splat (i32 1), i32 %x, i32 0
  %r = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %rsrc, i32 0, i32 0, i32 0)
  ret i32 %r
}

; CHECK-LABEL: for function: {{@?}}set_inactive
; CHECK: DIVERGENT: {{.*}}amdgcn.set.inactive
define i32 @set_inactive() {
  %x = call i32 @llvm.amdgcn.set.inactive(i32 1, i32 2)
  %rsrc = insertelement <4 x i32> splat (i32 1), i32 %x, i32 0
  %r = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %rsrc, i32 0, i32 0, i32 0)
  ret i32 %r
}

; CHECK-LABEL: for function: {{@?}}permute
; CHECK: DIVERGENT: {{.*}}amdgcn.ds.permute
define i32 @permute() {
  %x = call i32 @llvm.amdgcn.ds.permute(i32 4, i32 7)
  %rsrc = insertelement <4 x i32> splat (i32 1), i32 %x, i32 0
  %r = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %rsrc, i32 0, i32 0, i32 0)
  ret i32 %r
}

; CHECK-LABEL: for function: {{@?}}whole_wave
; CHECK: DIVERGENT: {{.*}}G_AMDGPU_WHOLE_WAVE_FUNC_SETUP
define amdgpu_gfx_whole_wave i32 @whole_wave(i1 %active) {
  %x = select i1 %active, i32 1, i32 2
  %rsrc = insertelement <4 x i32> splat (i32 1), i32 %x, i32 0
  %r = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %rsrc, i32 0, i32 0, i32 0)
  ret i32 %r
}
