// Structs and small arrays of buffer pointers use no scratch.
// RUN: clang -x hip --offload-arch=gfx1100 --cuda-device-only -nogpulib -nogpuinc -O2 -S %s -o - \
// RUN:   | FileCheck %s --implicit-check-not=scratch_load --implicit-check-not=scratch_store
// CHECK-COUNT-4: .private_segment_fixed_size: 0
// RUN: %run %s -nogpulib -nogpuinc --levels=2 -- --kernel=by_value --kernel=indexed \
// RUN:   --kernel=selected --kernel=swapped --grid 2 --block 2 'i32[8]' i32[]=10,11,12,13 \
// RUN:   | FileCheck %s --check-prefix=VALUES
// VALUES: arg0: 22 24 10 13 11 10 12 11
#include <amdgpu_buffer.h>

#define KERNEL(name) extern "C" __attribute__((global)) void name(int *out, int *data)
#define LANE __builtin_amdgcn_workitem_id_x()

using Fat = int __amdgpu_buffer *;
struct View { Fat p; int skip; };
struct Two { Fat p[2]; int skip; };

__attribute__((device, noinline)) int add(Two two) { return two.p[0][two.skip] + two.p[1][two.skip]; }

KERNEL(by_value) {
  Fat p = amdgpu_make_buffer(data, 16);
  out[LANE] = add({{p, p + 2}, int(LANE)});
}

KERNEL(indexed) {
  View views[4];
  for (int i = 0; i < 4; ++i)
    views[i] = {amdgpu_make_buffer(data + i, 8), 0};
  views[data[0] - 9] = {views[2].p, 1};
  View own = views[LANE];
  out[2 + LANE] = own.p[own.skip];
}

KERNEL(selected) {
  View a{amdgpu_make_buffer(data, 4), 0}, b{amdgpu_make_buffer(data, 8), 1};
  View own = LANE ? a : b;
  out[4 + LANE] = own.p[own.skip];
}

KERNEL(swapped) {
  View views[2] = {{amdgpu_make_buffer(data, 16), 1}, {amdgpu_make_buffer(data + 2, 8), 0}};
  View spare = views[0];
  views[0] = views[!LANE];
  views[!LANE] = spare;
  out[6 + LANE] = views[0].p[views[0].skip];
}
