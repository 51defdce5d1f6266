// Looks elements up in a table of buffers. A wrong buffer or element gives zero.
#include <amdgpu_buffer.h>
#include <hip/hip_runtime.h>

using Span = amdgpu_buffer_span<const float>;

// Buffer i of the table is the elements of the pool from starts[i] up to starts[i + 1]. The table
// has sizeof(Span) bytes for each, which is the same on the host.
extern "C" __global__ void make_table(Span *table, unsigned buffers, const float *pool,
                                      const unsigned *starts, const uint2 *, float *, unsigned) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < buffers)
    table[i] = Span(pool + starts[i], starts[i + 1] - starts[i]);
}

// Each query is the number of a buffer and of an element. The table is itself read through a
// buffer, and an entry outside it is all zeros, which is an empty span.
extern "C" __global__ void gather(Span *table, unsigned buffers, const float *, const unsigned *,
                                  const uint2 *queries, float *results, unsigned count) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  uint2 query = amdgpu_buffer_span<const uint2>(queries, count)[i];
  Span buffer = amdgpu_buffer_span<const Span>(table, buffers)[query.x];
  amdgpu_buffer_span<float>(results, count)[i] = buffer[query.y];
}
