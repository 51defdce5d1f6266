// Resolves a visibility buffer: each pixel names a mesh and a triangle, whose normals and texture
// coordinates it interpolates.
#include "buffer-accesses.h"
#include <hip/hip_runtime.h>

struct Mesh {
  Buffer indices;
  Buffer vertices;
};

struct Hit {
  unsigned mesh, triangle;
  float u, v;
};

constexpr unsigned NORMAL = 12, TEXTURE_U = 24, TEXTURE_V = 28, VERTEX_SIZE = 32;

extern "C" __global__ void visibility_resolve(const Mesh *__restrict__ meshes,
                                              const Hit *__restrict__ hits,
                                              float *__restrict__ surfaces) {
  unsigned pixel = blockIdx.x * blockDim.x + threadIdx.x;
  Hit hit = hits[pixel];
  const Mesh &mesh = meshes[hit.mesh];

  float weights[] = {1 - hit.u - hit.v, hit.u, hit.v}, u = 0, v = 0;
  vec3 normal = 0;
  for (unsigned corner = 0; corner < 3; ++corner) {
    unsigned vertex = load_uint(mesh.indices, 4 * (3 * hit.triangle + corner)) * VERTEX_SIZE;
    normal += weights[corner] * load_vec3(mesh.vertices, vertex + NORMAL);
    u += weights[corner] * load_float(mesh.vertices, vertex + TEXTURE_U);
    v += weights[corner] * load_float(mesh.vertices, vertex + TEXTURE_V);
  }
  float *surface = surfaces + 5 * pixel;
  surface[0] = normal.x, surface[1] = normal.y, surface[2] = normal.z;
  surface[3] = u, surface[4] = v;
}
