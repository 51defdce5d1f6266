// REQUIRES: device-libs
// RUN: clang --target=amdgcn-amd-amdhsa -mcpu=gfx1100 -O2 %s -o %t.hsaco
// RUN: llvm-readelf --notes %t.hsaco | FileCheck %s
// RUN: clang --target=amdgcn-amd-amdhsa -mcpu=gfx1100 -O0 %s -o %t.hsaco
// RUN: llvm-readelf --notes %t.hsaco | FileCheck %s

// CHECK: amdhsa.printf:
// CHECK-NEXT: hello %d

kernel void greet(int n) { printf("hello %d\n", n); }
