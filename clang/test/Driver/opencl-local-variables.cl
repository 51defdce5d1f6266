// clang also emits a kernel's body as a function. That gets no warning about
// the kernel's local variables.
// REQUIRES: device-libs
// RUN: clang --target=amdgcn-amd-amdhsa -mcpu=gfx1100 -O2 -Werror %s -o %t
// RUN: clang --target=amdgcn-amd-amdhsa -mcpu=gfx1100 -O2 -Werror %s -o %t -fno-global-isel
// RUN: %run %s -- --grid 2 --block 2 'u32[]=5,6' | FileCheck %s

// CHECK: arg0: 6 5

kernel void reverse(global int *p) {
  local int shared[2];
  shared[get_local_id(0)] = p[get_local_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  p[get_local_id(0)] = shared[1 - get_local_id(0)];
}
