; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1201 -passes=amdgpu-image-intrinsic-opt -S < %s | FileCheck %s

; The second load reads channel 1, not channel 0.
; CHECK: call {{.*}} @llvm.amdgcn.image.{{.*}}(i32 2, i32 %s
define float @channels(<8 x i32> inreg %image, i32 %s, i32 %t) {
  %a = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32.v8i32(i32 1, i32 %s, i32 %t, i32 0, <8 x i32> %image, i32 0, i32 0)
  %b = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32.v8i32(i32 2, i32 %s, i32 %t, i32 1, <8 x i32> %image, i32 0, i32 0)
  %r = fadd float %a, %b
  ret float %r
}
