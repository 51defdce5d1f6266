// Each lane gets the first lane's buffer, and keeps its own offset and index.
// RUN: %run %s -nogpulib -- --grid 3 --block 3 'i32[6]' i32[]=10,11,12,13,14,15 | FileCheck %s
// CHECK: arg0: 10 11 12 10 12 14

// RUN: clang --target=amdgcn-amd-amdhsa -mcpu=gfx1100 -nogpulib -O2 -S %s -o - \
// RUN:   | FileCheck %s --check-prefix=CODE --implicit-check-not=s_cbranch
// CODE: v_readfirstlane
#include <amdgpu_buffer.h>

kernel void test(global int *out, global const int *data) {
  uint lane = __builtin_amdgcn_workitem_id_x();
  const int __amdgpu_buffer *own = amdgpu_make_buffer(data + lane, 12);
  out[lane] = *amdgpu_buffer_uniform(own + lane);
  const int __amdgpu_strided *records = amdgpu_make_strided(data + lane, 8, 3);
  out[3 + lane] = *amdgpu_buffer_uniform(amdgpu_strided_at(records, lane));
}
