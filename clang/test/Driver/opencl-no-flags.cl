// OpenCL needs no flag for the device libraries, and is linked by our lld.
// REQUIRES: device-libs
// RUN: clang --target=amdgcn-amd-amdhsa -mcpu=gfx1100 -O2 -Werror %s -o %t.hsaco
// RUN: llvm-readelf -h --dyn-syms -p .comment %t.hsaco | FileCheck %s --implicit-check-not=__ocml

// CHECK: Type: DYN
// CHECK: Flags: {{.*}}gfx1100
// CHECK: sine.kd
// CHECK: Linker: Cascade LLD

kernel void sine(global float *p) { p[get_global_id(0)] = sin(p[get_global_id(0)]); }
