// The last work-item of a grid whose last workgroups are partial sees its place.
// DEFINE: %{last} = --kernel last --grid 21,10,7 --block 8,4,4 --global-offset 100,200,300 i32[19]
// DEFINE: %{run} = %run %s --stock -cl-std=CL2.0
// RUN: %{run} -- %{last} | FileCheck %s --check-prefix=LAST
// RUN: %{run} --levels=2 -mcode-object-version=4 -- %{last} | FileCheck %s --check-prefix=LAST
// LAST: arg0: 4 2 5 21 3 8 1 2 2 10 3 4 2 1 3 7 2 4 3
kernel void last(global int *out) {
  if (get_global_id(0) != 120 || get_global_id(1) != 209 || get_global_id(2) != 306)
    return;
  for (int d = 0; d < 3; ++d) {
    *out++ = get_local_id(d);
    *out++ = get_group_id(d);
    *out++ = get_local_size(d);
    *out++ = get_global_size(d);
    *out++ = get_num_groups(d);
    *out++ = get_enqueued_local_size(d);
  }
  *out = get_work_dim();
}

// Waves meet at barriers, and atomics become scans across the lanes.
// RUN: %{run} --levels=2 -mllvm -amdgpu-atomic-optimizer-strategy=DPP -- --kernel sum --grid 500 \
// RUN:   --block 250 i32[2] local[1000] | FileCheck %s --check-prefix=SUM
// SUM: arg0: 31125 93625
kernel void sum(global int *out, local int *values) {
  local int total;
  int id = get_local_id(0);
  values[id] = get_global_id(0);
  if (id == 0)
    total = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&total, values[get_local_size(0) - 1 - id]);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id == 0)
    out[get_group_id(0)] = total;
}

// A wave that spins lets the one that it waits for run.
// RUN: %{run} --levels=2 -- --kernel spin --grid 128 --block 128 i32[1] \
// RUN:   | FileCheck %s --check-prefix=SPIN
// SPIN: arg0: 1
kernel void spin(global volatile int *flag) {
  if (get_local_id(0) == 127)
    *flag = 1;
  if (get_local_id(0) == 0)
    while (!*flag)
      ;
}
