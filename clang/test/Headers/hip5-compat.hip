// What HIP's headers need from the compiler is there, whichever of them comes first.
// REQUIRES: device-libs
// DEFINE: %{clang} = clang --hip-path=/usr --cuda-device-only -Werror -O1 -S -emit-llvm %s -o -
// RUN: %{clang} --offload-arch=gfx1100 | FileCheck %s -DWAVE=32
// RUN: %{clang} --offload-arch=gfx1100 -mwavefrontsize64 | FileCheck %s -DWAVE=64
// RUN: %{clang} --offload-arch=gfx942 | FileCheck %s -DWAVE=64

#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

// CHECK-LABEL: @wave_size(
// CHECK: store i32 [[WAVE]],
extern "C" __global__ void wave_size(int *p) { *p = warpSize; }

// CHECK-LABEL: @fences(
// CHECK: fence syncscope("workgroup") release
// CHECK-NEXT: @llvm.amdgcn.s.barrier
// CHECK-NEXT: fence syncscope("workgroup") acquire
// CHECK: fence syncscope("agent") seq_cst
// CHECK: fence seq_cst
extern "C" __global__ void fences(volatile int *p) {
  __syncthreads();
  *p = 1;
  __threadfence();
  *p = 2;
  __threadfence_system();
}

// CHECK-LABEL: @reciprocals(
// CHECK-COUNT-3: call {{.*}} @llvm.amdgcn.rcp.f16
extern "C" __global__ void reciprocals(__half *one, __half2 *two) {
  *one = hrcp(*one);
  *two = h2rcp(*two);
}

// CHECK-LABEL: @wrapping_atomics(
// CHECK: atomicrmw uinc_wrap {{.*}}, i32 3 syncscope("agent") monotonic
// CHECK: atomicrmw udec_wrap {{.*}}, i32 5 syncscope("agent") monotonic
extern "C" __global__ void wrapping_atomics(unsigned *p) {
  atomicInc(p, 3);
  atomicDec(p, 5);
}
