// The body of a kernel with local variables is not kept as a function, in which
// they would get a warning and a trap.
// REQUIRES: device-libs
// RUN: clang --target=amdgcn-amd-amdhsa -mcpu=gfx1100 -O2 -Werror -S %s -o - \
// RUN:   | FileCheck %s --implicit-check-not=kern_imp_reverse
// RUN: %run %s -- --kernel reverse --grid 2 --block 2 'u32[]=5,6' \
// RUN:   | FileCheck %s --check-prefix=VALUES

// CHECK: {{^}}__clang_ocl_kern_imp_clear:
// VALUES: arg0: 6 5

kernel void reverse(global int *p) {
  local int shared[2];
  shared[get_local_id(0)] = p[get_local_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  p[get_local_id(0)] = shared[1 - get_local_id(0)];
}

kernel void clear(local int *p) { *p = 0; }
