// A mixture of experts: each token goes through the linear layers of its `top_k` experts, and
// their four outputs are mixed by the router's gates.
#include "buffer-accesses.h"

typedef struct {
  Buffer weights;  // Four for each input.
  Buffer bias;
} Expert;

kernel void expert_mixture(global const Expert *restrict experts,
                           global const uint *restrict routes, global const float *restrict gates,
                           global const float *restrict inputs, global float4 *restrict outputs,
                           uint top_k, uint width) {
  uint token = get_global_id(0);
  float4 mixed = 0;
  for (uint k = 0; k < top_k; ++k) {
    Expert expert = experts[routes[token * top_k + k]];
    float4 sum = load_vec4(expert.bias, 0);
    for (uint i = 0; i < width; ++i)
      sum += inputs[token * width + i] * load_vec4(expert.weights, i * sizeof(float4));
    mixed += gates[token * top_k + k] * fmax(sum, 0);
  }
  outputs[token] = mixed;
}
