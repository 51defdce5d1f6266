; A kernel may load a descriptor again in the loop only if nothing can have written the table.

; DEFINE: %{check} = %llc -mcpu=gfx1100 | FileCheck %s --check-prefix
; RUN: %with | %{check}=AGAIN
; RUN: %with store-after | %{check}=AGAIN
; RUN: %with store-before | %{check}=ONCE
; RUN: %with store-between | %{check}=ONCE
; RUN: %with store-in-branch | %{check}=ONCE
; RUN: %with fence | %{check}=ONCE

; AGAIN: v_readfirstlane
; AGAIN: s_load_b128 [[DESCRIPTOR:s\[[0-9:]+\]]]
; AGAIN: buffer_load_b32 {{.*}} [[DESCRIPTOR]]

; ONCE: global_load_b128
; ONCE-COUNT-4: v_readfirstlane

define amdgpu_kernel void @test(ptr addrspace(1) %table, ptr addrspace(1) %out, i1 %which) {
entry:
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %key = and i32 %t, 3
  %slot = getelementptr <4 x i32>, ptr addrspace(1) %table, i32 %key
  ;store-before: store i8 0, ptr addrspace(1) %out
  %buffer = load <4 x i32>, ptr addrspace(1) %slot
  ;store-between: store i8 0, ptr addrspace(1) %out
  ;fence: fence acquire
  ;store-in-branch: br i1 %which, label %write, label %join
;store-in-branch: write:
  ;store-in-branch: store i8 0, ptr addrspace(1) %out
  ;store-in-branch: br label %join
;store-in-branch: join:
  %x = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %buffer, i32 0, i32 0, i32 0)
  ;store-after: store i8 0, ptr addrspace(1) %table
  %result = getelementptr i32, ptr addrspace(1) %out, i32 %t
  store i32 %x, ptr addrspace(1) %result
  ret void
}
