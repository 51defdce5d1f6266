; Sampling takes derivatives from neighbours, and a pixel shader has helper lanes.
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 < %s \
; RUN:   | FileCheck %s --implicit-check-not=s_cbranch_execnz
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -pass-remarks-missed=amdgpu-waterfall \
; RUN:   -filetype=null < %s 2>&1 | FileCheck %s --check-prefix=WHY --implicit-check-not=remark

; CHECK-LABEL: {{^}}independent_samples:
; CHECK-COUNT-2: image_sample
; CHECK: s_cbranch_execnz
define amdgpu_ps float @independent_samples(<8 x i32> %image, <4 x i32> inreg %sampler, float %u, float %v) {
  %x = call float @llvm.amdgcn.image.sample.1d(i32 1, float %u, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %y = call float @llvm.amdgcn.image.sample.1d(i32 1, float %v, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %sum = fadd float %x, %y
  ret float %sum
}

; WHY: remark: {{.*}} by coordinates that come from an earlier access
; CHECK-LABEL: {{^}}dependent_samples:
; CHECK-COUNT-2: s_cbranch_execnz
define amdgpu_ps float @dependent_samples(<8 x i32> %image, <4 x i32> inreg %sampler, float %u) {
  %x = call float @llvm.amdgcn.image.sample.1d(i32 1, float %u, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %y = call float @llvm.amdgcn.image.sample.1d(i32 1, float %x, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret float %y
}

; CHECK-LABEL: {{^}}dependent_image_loads:
; CHECK-COUNT-2: image_load
; CHECK: s_cbranch_execnz
define amdgpu_ps float @dependent_image_loads(<8 x i32> %image, i32 %u) {
  %x = call i32 @llvm.amdgcn.image.load.1d(i32 1, i32 %u, <8 x i32> %image, i32 0, i32 0)
  %y = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %image, i32 0, i32 0)
  ret float %y
}

; WHY: remark: {{.*}} by a store in a pixel shader
; CHECK-LABEL: {{^}}pixel_store:
; CHECK-COUNT-2: s_cbranch_execnz
define amdgpu_ps void @pixel_store(<4 x i32> %buffer) {
  %x = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %buffer, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store(i32 %x, <4 x i32> %buffer, i32 4, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}compute_store:
; CHECK: buffer_store
; CHECK: s_cbranch_execnz
define amdgpu_cs void @compute_store(<4 x i32> %buffer) {
  %x = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %buffer, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store(i32 %x, <4 x i32> %buffer, i32 4, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}sample_in_loop:
; CHECK: image_sample
; CHECK: s_cbranch_execnz
; CHECK: s_cbranch_scc
define amdgpu_ps float @sample_in_loop(<8 x i32> %image, <4 x i32> inreg %sampler, i32 inreg %n, float %first) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %u = phi float [%first, %entry], [%x, %loop]
  %x = call float @llvm.amdgcn.image.sample.1d(i32 1, float %u, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret float %x
}

; CHECK-LABEL: {{^}}image_load_in_loop:
; CHECK: image_load
; CHECK: s_cbranch_scc
; CHECK: s_cbranch_execnz
define amdgpu_ps float @image_load_in_loop(<8 x i32> %image, i32 inreg %n, i32 %first) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %u = phi i32 [%first, %entry], [%x, %loop]
  %x = call i32 @llvm.amdgcn.image.load.1d(i32 1, i32 %u, <8 x i32> %image, i32 0, i32 0)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done, !llvm.loop !0
done:
  %result = bitcast i32 %x to float
  ret float %result
}

!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}
