; The vector load that replaces an s.buffer.load keeps its cache policy.

; RUN: %llc -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %llc -mcpu=gfx1100 -O0 < %s | FileCheck %s
; CHECK: {{[[:space:]]}}buffer_load_{{dword|b32}} {{.*}} glc

define amdgpu_kernel void @coherent(ptr addrspace(1) %out, <4 x i32> %d) {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %o = shl i32 %tid, 2
  %v = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %d, i32 %o, i32 1)
  %q = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %v, ptr addrspace(1) %q
  ret void
}
