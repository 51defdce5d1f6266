// Each thread sums a bag of rows from one of many embedding tables. A row is quantised to 8 bits,
// and ends with its scale and bias.
#include "buffer-accesses.h"
#include <hip/hip_runtime.h>

constexpr unsigned DIMENSIONS = 8, SCALE = DIMENSIONS, BIAS = SCALE + 4, ROW_SIZE = BIAS + 4;

extern "C" __global__ void embedding_bag(const Buffer *__restrict__ tables,
                                         const unsigned *__restrict__ table_ids,
                                         const unsigned *__restrict__ starts,
                                         const unsigned *__restrict__ rows,
                                         float *__restrict__ pooled) {
  unsigned bag = blockIdx.x * blockDim.x + threadIdx.x;
  Buffer table = tables[table_ids[bag]];

  float sums[DIMENSIONS] = {};
  for (unsigned i = starts[bag]; i < starts[bag + 1]; ++i) {
    unsigned row = rows[i] * ROW_SIZE;
    float scale = load_float(table, row + SCALE), bias = load_float(table, row + BIAS);
    for (unsigned d = 0; d < DIMENSIONS; d += 4) {
      unsigned packed = load_uint(table, row + d);
      for (unsigned byte = 0; byte < 4; ++byte)
        sums[d + byte] += scale * (packed >> 8 * byte & 0xFF) + bias;
    }
  }
  for (unsigned d = 0; d < DIMENSIONS; ++d)
    pooled[bag * DIMENSIONS + d] = sums[d];
}
