; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -passes=instsimplify -S < %s | FileCheck %s

; Each result depends on the number of active lanes.
; CHECK: call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 1,
define i32 @add() {
  %r = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 1, i32 0)
  ret i32 %r
}

; CHECK: call i32 @llvm.amdgcn.wave.reduce.sub.i32(i32 1,
define i32 @sub() {
  %r = call i32 @llvm.amdgcn.wave.reduce.sub.i32(i32 1, i32 0)
  ret i32 %r
}

; CHECK: call i32 @llvm.amdgcn.wave.reduce.xor.i32(i32 1,
define i32 @xor() {
  %r = call i32 @llvm.amdgcn.wave.reduce.xor.i32(i32 1, i32 0)
  ret i32 %r
}
