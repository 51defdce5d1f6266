// Deferred shading with bindless materials: each pixel names its material.
#include "buffer-accesses.h"

typedef struct {
  Buffer constants;
  Buffer albedo;  // RGBA, 8 bits each.
} Material;

enum { BASE_COLOUR = 0, EMISSION = 16, FLAGS = 32, WIDTH = 36, AMBIENT = 40 };
enum { TEXTURED = 1, EMISSIVE = 2 };

kernel void material_shading(global const Material *restrict materials,
                             global const uint *restrict material_ids,
                             global const uint2 *restrict texels,
                             global const float *restrict irradiance,
                             global float4 *restrict image) {
  uint pixel = get_global_id(0);
  Material material = materials[material_ids[pixel]];

  float4 colour = load_vec4(material.constants, BASE_COLOUR);
  uint flags = load_uint(material.constants, FLAGS);
  if (flags & TEXTURED) {
    uint2 texel = texels[pixel];
    uint width = load_uint(material.constants, WIDTH);
    uint rgba = load_uint(material.albedo, 4 * (texel.y * width + texel.x));
    colour *= convert_float4(as_uchar4(rgba)) / 256;
  }
  colour *= irradiance[pixel] + load_float(material.constants, AMBIENT);
  if (flags & EMISSIVE)
    colour += load_vec4(material.constants, EMISSION);
  image[pixel] = colour;
}
