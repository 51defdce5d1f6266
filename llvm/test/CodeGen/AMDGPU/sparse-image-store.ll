; RUN: opt -mtriple=amdgcn -mcpu=gfx1100 -passes=instcombine -S < %s | FileCheck %s

; CHECK-LABEL: @red_and_blue(
; CHECK: @llvm.amdgcn.image.store.1d{{.*}}(<2 x float> {{.*}}, i32 5,
define void @red_and_blue(<8 x i32> inreg %image, float %red, i32 %x) {
  %data = insertelement <2 x float> zeroinitializer, float %red, i32 0
  call void @llvm.amdgcn.image.store.1d(<2 x float> %data, i32 5, i32 %x, <8 x i32> %image, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @red_and_green(
; CHECK: @llvm.amdgcn.image.store.1d{{.*}}(float %red, i32 1,
define void @red_and_green(<8 x i32> inreg %image, float %red, i32 %x) {
  %data = insertelement <2 x float> zeroinitializer, float %red, i32 0
  call void @llvm.amdgcn.image.store.1d(<2 x float> %data, i32 3, i32 %x, <8 x i32> %image, i32 0, i32 0)
  ret void
}
