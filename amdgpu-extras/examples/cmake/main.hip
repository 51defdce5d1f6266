// Adds up 1 to 100 on the GPU.
#include "sum.hpp"

#include <cstdio>
#include <cstdlib>
#include <numeric>

static void check(hipError_t status) {
  if (status != hipSuccess) {
    std::fprintf(stderr, "error: %s\n", hipGetErrorString(status));
    std::exit(1);
  }
}

int main() {
  constexpr int Count = 100;
  int *values, *total;
  check(hipHostMalloc(&values, Count * sizeof(int)));
  check(hipHostMalloc(&total, sizeof(int)));
  std::iota(values, values + Count, 1);
  *total = 0;
  sum<<<(Count + BlockSize - 1) / BlockSize, BlockSize>>>(values, Count, total);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("%d\n", *total);
}
