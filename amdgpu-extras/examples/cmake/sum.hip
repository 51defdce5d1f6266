#include "sum.hpp"

extern "C" __global__ void sum(const int *values, int count, int *total) {
  __shared__ int partial[BlockSize];
  int i = blockIdx.x * BlockSize + threadIdx.x;
  partial[threadIdx.x] = i < count ? values[i] : 0;
  for (unsigned half = BlockSize / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half)
      partial[threadIdx.x] += partial[threadIdx.x + half];
  }
  if (threadIdx.x == 0)
    atomicAdd(total, partial[0]);
}
