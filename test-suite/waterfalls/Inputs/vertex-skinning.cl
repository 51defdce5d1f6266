// Fetches and skins the vertices of many meshes in one dispatch, with four bones for each vertex.
#include "buffer-accesses.h"

typedef struct {
  Buffer vertices;
  Buffer bones;  // Three rows of four for each.
} Mesh;

enum { POSITION = 0, JOINTS = 12, WEIGHTS = 16, VERTEX_SIZE = 32, BONE_SIZE = 48 };

kernel void vertex_skinning(global const Mesh *restrict meshes,
                            global const uint *restrict mesh_ids,
                            global const uint *restrict indices, global float4 *restrict skinned) {
  uint id = get_global_id(0);
  Mesh mesh = meshes[mesh_ids[id]];
  uint vertex = indices[id] * VERTEX_SIZE;

  float4 position = (float4)(load_vec3(mesh.vertices, vertex + POSITION), 1);
  uint joints = load_uint(mesh.vertices, vertex + JOINTS);
  float4 weights = load_vec4(mesh.vertices, vertex + WEIGHTS);

  float3 sum = 0;
  for (int i = 0; i < 4; ++i) {
    uint bone = (joints >> 8 * i & 0xFF) * BONE_SIZE;
    sum += weights[i] * (float3)(dot(load_vec4(mesh.bones, bone), position),
                                 dot(load_vec4(mesh.bones, bone + 16), position),
                                 dot(load_vec4(mesh.bones, bone + 32), position));
  }
  skinned[id] = (float4)(sum, 1);
}
