// Adds to each token the low-rank update of its own adapter: output += scale * up * (down * input).
#include "buffer-accesses.h"
#include <hip/hip_runtime.h>

// Each has a row of four, the rank, for each feature.
struct Adapter {
  Buffer down;
  Buffer up;
};

extern "C" __global__ void low_rank_adapter(const Adapter *__restrict__ adapters,
                                            const unsigned *__restrict__ adapter_ids,
                                            const float *__restrict__ inputs,
                                            float *__restrict__ outputs, unsigned features,
                                            float scale) {
  size_t token = blockIdx.x * blockDim.x + threadIdx.x;
  const Adapter &adapter = adapters[adapter_ids[token]];
  const float *input = inputs + token * features;
  float *output = outputs + token * features;

  vec4 hidden = 0;
  for (unsigned i = 0; i < features; ++i)
    hidden += input[i] * load_vec4(adapter.down, i * sizeof(vec4));
  hidden *= scale;
  for (unsigned i = 0; i < features; ++i) {
    vec4 terms = hidden * load_vec4(adapter.up, i * sizeof(vec4));
    output[i] += terms.x + terms.y + terms.z + terms.w;
  }
}
