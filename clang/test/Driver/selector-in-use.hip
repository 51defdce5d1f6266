// The selector that really runs, wherever device code is generated. Only GlobalISel has a
// translator to print after.
// DEFINE: %{flags} = -nogpulib -Werror -mllvm -print-after=irtranslator %s -o %t
// DEFINE: %{hip} = clang -nogpuinc --offload-arch=gfx1100 %{flags}
// DEFINE: %{cl} = clang --target=amdgcn-amd-amdhsa -mcpu=gfx1100 -x cl %{flags}
// DEFINE: %{lto} = %{cl} -flto -Wl,-mllvm,-print-after=irtranslator
// DEFINE: %{rdc} = %{hip} -fgpu-rdc -shared -fPIC -no-hip-rt
// DEFINE: %{wrapper} = %{hip} -c --offload-new-driver

// RUN: %{cl} -O0 2>&1 | FileCheck %s
// RUN: %{cl} -O2 -g -fglobal-isel 2>&1 | FileCheck %s
// RUN: %{cl} -fno-global-isel 2>&1 | count 0
// RUN: %{lto} 2>&1 | FileCheck %s
// RUN: %{lto} -fno-global-isel 2>&1 | count 0
// RUN: %{hip} -c 2>&1 | FileCheck %s
// RUN: %{hip} -c -fglobal-isel 2>&1 | FileCheck %s
// RUN: %{hip} -c -fno-global-isel 2>&1 | count 0
// RUN: %{rdc} 2>&1 | FileCheck %s
// RUN: %{rdc} -fno-global-isel 2>&1 | count 0
// RUN: %{wrapper} 2>&1 | FileCheck %s
// RUN: %{wrapper} -fno-global-isel 2>&1 | not grep 'Machine code'

// CHECK-NOT: on_host
// CHECK: Machine code for function {{.*}}on_device
// CHECK-NOT: on_host

#ifdef __HIP__
int on_host(int x) { return x + 1; }
__attribute__((device, used)) void on_device(int *p) { *p = 1; }
#else
kernel void on_device(global int *p) { *p = 1; }
#endif
