; RUN: %llc -mcpu=gfx942 < %s | FileCheck %s
; RUN: %llc -mcpu=gfx1100 < %s | FileCheck %s

; Another workgroup stores to @value and then sets @flag; the scalar cache may be stale.
; CHECK: {{buffer_inv|buffer_gl0_inv}}
; CHECK: global_load_{{dword|b32}}
define amdgpu_kernel void @consume(ptr addrspace(1) %out) {
entry:
  br label %wait

wait:
  %seen = atomicrmw xchg ptr addrspace(1) @flag, i32 0 syncscope("agent") monotonic
  %set = icmp ne i32 %seen, 0
  br i1 %set, label %read, label %wait

read:
  fence syncscope("agent") acquire
  %v = load i32, ptr addrspace(1) @value
  store i32 %v, ptr addrspace(1) %out
  ret void
}

@flag = addrspace(1) global i32 0
@value = addrspace(1) global i32 0
