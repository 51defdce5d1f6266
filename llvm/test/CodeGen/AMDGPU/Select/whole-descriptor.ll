; RUN: %llc -mcpu=gfx1100 -stop-after=instruction-select -o - %s | FileCheck %s

; An access uses the descriptor as it is, not a copy made word by word.
; CHECK: bb.{{[0-9]+}}.access:
; CHECK-NOT: REG_SEQUENCE
; CHECK: BUFFER_STORE_DWORD
define amdgpu_kernel void @in_another_block(ptr addrspace(8) %buffer, i1 %go) {
  br i1 %go, label %access, label %end
access:
  call void @llvm.amdgcn.raw.ptr.buffer.store(i32 1, ptr addrspace(8) %buffer, i32 0, i32 0, i32 0)
  br label %end
end:
  ret void
}
