; A function that is no kernel names an LDS variable that only one kernel reaches.
; RUN: %run %s -- --grid 1 --block 1 u32[1] | FileCheck %s
; CHECK: arg0: 42

@shared = internal addrspace(3) global i32 poison

define internal void @set() noinline {
  store i32 42, ptr addrspace(3) @shared
  ret void
}

define amdgpu_kernel void @test(ptr addrspace(1) %out) {
  call void @set()
  %value = load i32, ptr addrspace(3) @shared
  store i32 %value, ptr addrspace(1) %out
  ret void
}
