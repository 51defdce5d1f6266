// Each option shows its own remark at the source line, with no need for -g.
// DEFINE: %{clang} = clang --target=amdgcn-amd-amdhsa -mcpu=gfx1100 -nogpulib -O2 -S %s -o %t.s -fno-caret-diagnostics
// RUN: %{clang} -Rpass=amdgpu-waterfall 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LOOP --implicit-check-not=remark:
// RUN: %{clang} -Rpass-missed=amdgpu-waterfall 2>&1 \
// RUN:   | FileCheck %s --check-prefix=MISSED --implicit-check-not=remark:

void test(global const __amdgpu_buffer_rsrc_t *table) {
  __amdgpu_buffer_rsrc_t buffer = table[__builtin_amdgcn_workitem_id_x()];
  // LOOP: remarks.cl:[[@LINE+1]]:{{[0-9]+}}: remark: waterfall loop around 2 operations: the buffer descriptor differs by lane because of a load at {{.*}}remarks.cl:[[@LINE-1]]:
  uint x = __builtin_amdgcn_raw_buffer_load_b32(buffer, 0, 0, 0);
  uint y = __builtin_amdgcn_raw_buffer_load_b32(buffer, x, 0, 0);
  __builtin_amdgcn_s_barrier();
  // MISSED: remarks.cl:[[@LINE+2]]:{{[0-9]+}}: remark: this access is kept out of an earlier waterfall loop by an operation across lanes
  // LOOP: remarks.cl:[[@LINE+1]]:{{[0-9]+}}: remark: waterfall loop around 1 operation:
  __builtin_amdgcn_raw_buffer_store_b32(y, buffer, 0, 0, 0);
}
