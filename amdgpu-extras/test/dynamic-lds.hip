// RUN: %run %s --stock --levels=2 --waves=32 --processors=gfx1100 -- --grid 4 --block 4 --dynamic-lds 16 i32[]=1,2,3,4 | FileCheck %s
// CHECK: arg0: 4 3 2 1
#include <hip/hip_runtime.h>

extern "C" __global__ void reverse(int *values) {
  extern __shared__ int shared[];
  shared[threadIdx.x] = values[threadIdx.x];
  __syncthreads();
  values[threadIdx.x] = shared[blockDim.x - 1 - threadIdx.x];
}
