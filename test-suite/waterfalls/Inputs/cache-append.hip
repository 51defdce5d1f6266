// Quantises each token's key to 8 bits and writes it to the cache of its sequence, which is given
// as a pointer and a size. A cache begins with its zero point and the step's reciprocal.
#include "buffer-accesses.h"
#include <hip/hip_runtime.h>

struct Cache {
  void *base;
  unsigned bytes, flags;
};

constexpr unsigned HEAD_SIZE = 16, HEADER_SIZE = 16;

extern "C" __global__ void cache_append(const Cache *__restrict__ caches,
                                        const unsigned *__restrict__ sequence_ids,
                                        const unsigned *__restrict__ positions,
                                        const vec4 *__restrict__ keys) {
  unsigned token = blockIdx.x * blockDim.x + threadIdx.x;
  const Cache &cache = caches[sequence_ids[token]];
  Buffer buffer = __builtin_amdgcn_make_buffer_rsrc(cache.base, 0, cache.bytes, cache.flags);
  float zero = load_float(buffer, 0), scale = load_float(buffer, 4);

  unsigned row = HEADER_SIZE + positions[token] * HEAD_SIZE;
  for (unsigned i = 0; i < HEAD_SIZE / 4; ++i) {
    vec4 scaled = keys[token * (HEAD_SIZE / 4) + i] * scale + zero;
    unsigned packed = 0;
    for (unsigned byte = 0; byte < 4; ++byte)
      packed |= unsigned(fminf(scaled[byte], 255)) << 8 * byte;
    store_uint(buffer, row + 4 * i, packed);
  }
}
