// Typed accesses through a descriptor, at an offset in bytes. Stock's clang compiles these too.
#ifdef __HIP__
#define DEVICE static inline __attribute__((device))
#define AS(type, value) __builtin_bit_cast(type, value)
#else
#define DEVICE static inline
#define AS(type, value) __builtin_astype(value, type)
#endif

typedef __amdgpu_buffer_rsrc_t Buffer;
typedef float vec3 __attribute__((ext_vector_type(3)));
typedef float vec4 __attribute__((ext_vector_type(4)));

DEVICE unsigned load_uint(Buffer buffer, unsigned offset) {
  return __builtin_amdgcn_raw_buffer_load_b32(buffer, offset, 0, 0);
}

DEVICE float load_float(Buffer buffer, unsigned offset) {
  return AS(float, load_uint(buffer, offset));
}

DEVICE vec3 load_vec3(Buffer buffer, unsigned offset) {
  return AS(vec3, __builtin_amdgcn_raw_buffer_load_b96(buffer, offset, 0, 0));
}

DEVICE vec4 load_vec4(Buffer buffer, unsigned offset) {
  return AS(vec4, __builtin_amdgcn_raw_buffer_load_b128(buffer, offset, 0, 0));
}

DEVICE void store_uint(Buffer buffer, unsigned offset, unsigned value) {
  __builtin_amdgcn_raw_buffer_store_b32(value, buffer, offset, 0, 0);
}

DEVICE void store_vec4(Buffer buffer, unsigned offset, vec4 value) {
  typedef unsigned words __attribute__((ext_vector_type(4)));
  __builtin_amdgcn_raw_buffer_store_b128(AS(words, value), buffer, offset, 0, 0);
}
