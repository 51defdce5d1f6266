; RUN: %llc -mcpu=gfx90a < %s | FileCheck %s
; RUN: %llc -mcpu=gfx942 < %s | FileCheck %s

; The flag may be set only when the write-back has finished.
; CHECK: buffer_wbl2
; CHECK: s_waitcnt vmcnt(0)
; CHECK: global_store_dword
define amdgpu_kernel void @publish(ptr addrspace(1) %flag) {
  store atomic i32 1, ptr addrspace(1) %flag release, align 4
  ret void
}
