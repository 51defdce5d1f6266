// One thread for each cached token: weighs its value by how well its key matches the query. The
// cache is in pages, each with a buffer of keys and one of values.
#include "buffer-accesses.h"
#include <hip/hip_runtime.h>

struct Page {
  Buffer keys;
  Buffer values;
};

constexpr unsigned HEAD_SIZE = 32;

extern "C" __global__ void paged_attention(const Page *__restrict__ pages,
                                           const unsigned *__restrict__ page_ids,
                                           const unsigned *__restrict__ slots,
                                           const vec4 *__restrict__ query,
                                           vec4 *__restrict__ weighted, float scale) {
  unsigned token = blockIdx.x * blockDim.x + threadIdx.x;
  const Page &page = pages[page_ids[token]];
  unsigned row = slots[token] * HEAD_SIZE * sizeof(float);

  vec4 products = 0;
  for (unsigned i = 0; i < HEAD_SIZE / 4; ++i)
    products += query[i] * load_vec4(page.keys, row + i * sizeof(vec4));
  float weight = fmaxf(scale * (products.x + products.y + products.z + products.w), 0);

  for (unsigned i = 0; i < HEAD_SIZE / 4; ++i)
    weighted[token * (HEAD_SIZE / 4) + i] = weight * load_vec4(page.values, row + i * sizeof(vec4));
}
