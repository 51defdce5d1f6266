// Advances the particles of many emitters. Dead ones are left alone, and the rest bounce on the
// emitter's floor.
#include "buffer-accesses.h"

typedef struct {
  Buffer settings;
  Buffer particles;
} Emitter;

enum { GRAVITY = 0, FLOOR = 12, BOUNCE = 16 };
enum { POSITION_AND_LIFE = 0, VELOCITY = 16, PARTICLE_SIZE = 32 };

kernel void particle_step(global const Emitter *restrict emitters,
                          global const uint2 *restrict work, float step) {
  uint2 item = work[get_global_id(0)];
  Emitter emitter = emitters[item.x];
  uint particle = item.y * PARTICLE_SIZE;

  float4 state = load_vec4(emitter.particles, particle + POSITION_AND_LIFE);
  if (state.w <= 0)
    return;
  float4 velocity = load_vec4(emitter.particles, particle + VELOCITY);
  velocity.xyz -= step * load_vec3(emitter.settings, GRAVITY);
  state += step * (float4)(velocity.xyz, -1);
  float floor = load_float(emitter.settings, FLOOR);
  if (state.y < floor) {
    state.y = floor;
    velocity.y *= -load_float(emitter.settings, BOUNCE);
  }
  store_vec4(emitter.particles, particle + POSITION_AND_LIFE, state);
  store_vec4(emitter.particles, particle + VELOCITY, velocity);
}
