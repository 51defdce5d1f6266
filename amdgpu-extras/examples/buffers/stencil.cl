// A five-point smoothing filter over n elements, which are taken to have zeros on both sides.
#include <amdgpu_buffer.h>

constant float weights[5] = {1, 4, 6, 4, 1};

kernel void stencil(global const float *restrict x, global float *restrict y, uint n) {
  const float __amdgpu_buffer *in = amdgpu_make_buffer(x, n * sizeof(float));
  float __amdgpu_buffer *out = amdgpu_make_buffer(y, n * sizeof(float));
  int i = get_global_id(0);
  float sum = 0;
  for (int k = 0; k < 5; ++k)
    sum += weights[k] * in[i + k - 2];
  out[i] = sum;
}

// The same with the bounds checks written out.
kernel void stencil_by_hand(global const float *restrict x, global float *restrict y, uint n) {
  uint i = get_global_id(0);
  if (i >= n)
    return;
  float sum = 0;
  for (int k = 0; k < 5; ++k) {
    uint j = i + k - 2;
    sum += weights[k] * (j < n ? x[j] : 0);
  }
  y[i] = sum;
}
