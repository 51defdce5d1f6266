; RUN: %llc -mcpu=gfx1100 < %s | FileCheck %s

; CHECK-LABEL: {{^}}three_arguments:
; CHECK: s_load_b128
; CHECK-NOT: s_load
define amdgpu_kernel void @three_arguments(i32 %a, i32 %b, i32 %c) {
  call void asm sideeffect "", "s,s,s"(i32 %a, i32 %b, i32 %c)
  ret void
}

; Nothing says that the fourth word exists.
; CHECK-LABEL: {{^}}three_words:
; CHECK-NOT: s_load_b128
define <3 x i32> @three_words(ptr addrspace(4) inreg %p) {
  %r = load <3 x i32>, ptr addrspace(4) %p, align 4
  ret <3 x i32> %r
}

; CHECK-LABEL: {{^}}two_channels:
; CHECK: image_load v[0:1], {{.*}} dmask:0xa
define amdgpu_ps <2 x float> @two_channels(<8 x i32> inreg %image, i32 %x) {
  %texel = call <3 x float> @llvm.amdgcn.image.load.1d(i32 11, i32 %x, <8 x i32> %image, i32 0, i32 0)
  %r = shufflevector <3 x float> %texel, <3 x float> poison, <2 x i32> <i32 1, i32 2>
  ret <2 x float> %r
}

; CHECK-LABEL: {{^}}channels_and_status:
; CHECK: image_load v[{{.*}}], {{.*}} dmask:0x3 {{.*}} tfe
define amdgpu_ps float @channels_and_status(<8 x i32> inreg %image, i32 %x) {
  %both = call { <2 x float>, i32 } @llvm.amdgcn.image.load.1d(i32 3, i32 %x, <8 x i32> %image, i32 1, i32 0)
  %status = extractvalue { <2 x float>, i32 } %both, 1
  %r = bitcast i32 %status to float
  ret float %r
}

; CHECK-LABEL: {{^}}loaded_byte:
; CHECK-NOT: v_and
define void @loaded_byte(ptr addrspace(1) %p) {
  %x = load i8, ptr addrspace(1) %p
  %eighth = lshr i8 %x, 3
  %r = sub i8 %x, %eighth
  store i8 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: {{^}}few_registers:
; CHECK-NOT: s_load_b256
define amdgpu_kernel void @few_registers(i64 %a, i64 %b, i64 %c) "amdgpu-num-sgpr"="24" {
  call void asm sideeffect "", "s,s,s"(i64 %a, i64 %b, i64 %c)
  ret void
}
