// C = A * B for row-major matrices of m x k and k x n, in tiles of 16 x 16. No dimension has to
// be a multiple of the tile.
#include <amdgpu_buffer.h>
#include <hip/hip_runtime.h>

constexpr unsigned Tile = 16;

// A buffer ends where its matrix does, so only a column needs a check. One that fails it gets an
// index that is out of bounds, and no branch.
template <class T> struct BufferMatrix {
  amdgpu_buffer_span<T> elements;
  unsigned columns;

  __device__ BufferMatrix(T *base, unsigned rows, unsigned columns)
      : elements(base, rows * columns), columns(columns) {}
  __device__ int index(unsigned row, unsigned column) const {
    return column < columns ? row * columns + column : -1;
  }
  __device__ float get(unsigned row, unsigned column) const { return elements[index(row, column)]; }
  __device__ void set(unsigned row, unsigned column, float value) const {
    elements[index(row, column)] = value;
  }
};

// The same with the bounds checks written out.
template <class T> struct CheckedMatrix {
  T *elements;
  unsigned rows, columns;

  __device__ float get(unsigned row, unsigned column) const {
    return row < rows && column < columns ? elements[row * columns + column] : 0;
  }
  __device__ void set(unsigned row, unsigned column, float value) const {
    if (row < rows && column < columns)
      elements[row * columns + column] = value;
  }
};

template <class In, class Out> __device__ void multiply(In a, In b, Out c) {
  __shared__ float tileA[Tile][Tile], tileB[Tile][Tile];
  unsigned x = threadIdx.x, y = threadIdx.y;
  unsigned row = blockIdx.y * Tile + y, column = blockIdx.x * Tile + x;
  float sum = 0;
  for (unsigned start = 0; start < a.columns; start += Tile) {
    tileA[y][x] = a.get(row, start + x);
    tileB[y][x] = b.get(start + y, column);
    __syncthreads();
    for (unsigned i = 0; i < Tile; ++i)
      sum += tileA[y][i] * tileB[i][x];
    __syncthreads();
  }
  c.set(row, column, sum);
}

extern "C" __global__ void matmul(const float *a, const float *b, float *c, unsigned m, unsigned k,
                                  unsigned n) {
  multiply<BufferMatrix<const float>, BufferMatrix<float>>({a, m, k}, {b, k, n}, {c, m, n});
}

extern "C" __global__ void matmul_by_hand(const float *a, const float *b, float *c, unsigned m,
                                          unsigned k, unsigned n) {
  multiply<CheckedMatrix<const float>, CheckedMatrix<float>>({a, m, k}, {b, k, n}, {c, m, n});
}
