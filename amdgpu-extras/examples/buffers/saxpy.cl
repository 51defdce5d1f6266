// y = a * x + y for n elements, four to a work-item. The grid may be larger than the data.
#include <amdgpu_buffer.h>

kernel void saxpy(float a, global const float *restrict x, global float *restrict y, uint n) {
  const float __amdgpu_buffer *in = amdgpu_make_buffer(x, n * sizeof(float));
  float __amdgpu_buffer *out = amdgpu_make_buffer(y, n * sizeof(float));
  uint first = 4 * get_global_id(0);
  for (uint k = 0; k < 4; ++k)
    out[first + k] += a * in[first + k];
}

// The same with the bounds checks written out.
kernel void saxpy_by_hand(float a, global const float *restrict x, global float *restrict y,
                          uint n) {
  uint first = 4 * get_global_id(0);
  for (uint k = 0; k < 4; ++k)
    if (first + k < n)
      y[first + k] += a * x[first + k];
}
