// Draws sprites from many textures, with bilinear filtering and clamping at the edges. A texture
// begins with its width and height, and has RGBA texels of 8 bits each.
#include "buffer-accesses.h"

enum { HEADER_SIZE = 8 };

static float4 fetch(Buffer texture, uint width, uint x, uint y) {
  return convert_float4(as_uchar4(load_uint(texture, HEADER_SIZE + 4 * (y * width + x))));
}

kernel void sprite_filtering(global const Buffer *restrict textures,
                             global const uint *restrict texture_ids,
                             global const float2 *restrict coordinates,
                             global float4 *restrict image) {
  uint pixel = get_global_id(0);
  Buffer texture = textures[texture_ids[pixel]];
  uint2 size = (uint2)(load_uint(texture, 0), load_uint(texture, 4));

  float2 position = coordinates[pixel] * convert_float2(size);
  float2 corner = floor(position), weight = position - corner;
  uint2 low = min(convert_uint2(corner), size - 1), high = min(low + 1, size - 1);
  float4 top = mix(fetch(texture, size.x, low.x, low.y), fetch(texture, size.x, high.x, low.y),
                   weight.x);
  float4 bottom = mix(fetch(texture, size.x, low.x, high.y), fetch(texture, size.x, high.x, high.y),
                      weight.x);
  image[pixel] = mix(top, bottom, weight.y) / 256;
}
