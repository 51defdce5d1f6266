/*===---- amdgpu_buffer.h - Bounds-checked pointers for HIP and OpenCL C ----===
 *
 * Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
 * SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
 *
 *===-----------------------------------------------------------------------===
 */

#ifndef __AMDGPU_BUFFER_H
#define __AMDGPU_BUFFER_H

#if !defined(__AMDGCN__) && !defined(__HIP__)
#error "<amdgpu_buffer.h> is for HIP, and for OpenCL C on AMD GPUs"
#endif
#if defined(__gfx1250__) || defined(__gfx1251__)
#error "<amdgpu_buffer.h> does not know this processor's buffer descriptors"
#endif

/* Through a `T __amdgpu_buffer *`, a load outside the buffer gives zero and a
 * store does nothing. A `T __amdgpu_strided *` points into one record of a
 * buffer, and the index of the record is what is checked. */
#define __amdgpu_buffer __attribute__((address_space(7)))
#define __amdgpu_strided __attribute__((address_space(9)))

/* The last word of a descriptor: the identity channel selects, a 32-bit format,
 * and from gfx10 on what to check (3: bytes, 1: the index). */
#if defined(__GFX10__)
#define __AMDGPU_BUFFER_WORD3(__check) ((__check) << 28 | 0x01016FAC)
#elif defined(__GFX11__) || defined(__GFX12__)
#define __AMDGPU_BUFFER_WORD3(__check) ((__check) << 28 | 0x00016FAC)
#else
#define __AMDGPU_BUFFER_WORD3(__check) 0x00027FAC
#endif
#define AMDGPU_BUFFER_FLAGS __AMDGPU_BUFFER_WORD3(3)
#define AMDGPU_STRIDED_FLAGS __AMDGPU_BUFFER_WORD3(1)

#ifdef __HIP__
#define __AMDGPU_BUFFER_DEVICE __attribute__((device))
#else
#define __AMDGPU_BUFFER_DEVICE
#endif
#ifdef __OPENCL_C_VERSION__
#define __AMDGPU_BUFFER_BASE __global
#define __AMDGPU_BUFFER_MAKE(__as) "llvm.amdgcn.make.buffer.rsrc." __as ".p1"
#else
#define __AMDGPU_BUFFER_BASE
#define __AMDGPU_BUFFER_MAKE(__as) "llvm.amdgcn.make.buffer.rsrc." __as ".p0"
#endif
#define __AMDGPU_BUFFER_INLINE                                                 \
  __AMDGPU_BUFFER_DEVICE __attribute__((always_inline, nodebug))
#define __AMDGPU_BUFFER_FUNCTION                                               \
  static inline __AMDGPU_BUFFER_INLINE __attribute__((overloadable))

__AMDGPU_BUFFER_DEVICE
__attribute__((const)) void __amdgpu_buffer *
__amdgpu_make_buffer(const volatile __AMDGPU_BUFFER_BASE void *, short,
                     unsigned long, int) __asm__(__AMDGPU_BUFFER_MAKE("p7"));
__AMDGPU_BUFFER_DEVICE
__attribute__((const)) void __amdgpu_strided *
__amdgpu_make_strided(const volatile __AMDGPU_BUFFER_BASE void *, short,
                      unsigned long, int) __asm__(__AMDGPU_BUFFER_MAKE("p9"));

/* The words of a pointer: the offset, for a strided one the index, and then the
 * descriptor. */
typedef union {
  void __amdgpu_buffer *__plain;
  void __amdgpu_strided *__indexed;
  __amdgpu_buffer_rsrc_t __rsrc;
  unsigned __words[6];
} __amdgpu_buffer_bits;

enum { __AMDGPU_BUFFER_RSRC_WORD = 1, __AMDGPU_STRIDED_RSRC_WORD = 2 };

__AMDGPU_BUFFER_FUNCTION __amdgpu_buffer_bits
__amdgpu_buffer_bits_of(const volatile void __amdgpu_buffer *__p) {
  __amdgpu_buffer_bits __bits;
  __bits.__plain = (void __amdgpu_buffer *)__p;
  return __bits;
}

__AMDGPU_BUFFER_FUNCTION __amdgpu_buffer_bits
__amdgpu_buffer_bits_of(const volatile void __amdgpu_strided *__p) {
  __amdgpu_buffer_bits __bits;
  __bits.__indexed = (void __amdgpu_strided *)__p;
  return __bits;
}

__AMDGPU_BUFFER_FUNCTION __amdgpu_buffer_bits
__amdgpu_buffer_bits_of(__amdgpu_buffer_rsrc_t __rsrc) {
  __amdgpu_buffer_bits __bits;
  __bits.__rsrc = __rsrc;
  return __bits;
}

/* Moves the descriptor from one word to another. The words below it are 0. */
__AMDGPU_BUFFER_FUNCTION __amdgpu_buffer_bits
__amdgpu_buffer_move_rsrc(__amdgpu_buffer_bits __bits, int __from, int __to) {
  __amdgpu_buffer_bits __moved;
  __moved.__words[0] = __moved.__words[1] = 0;
  __moved.__words[__to] = __bits.__words[__from];
  __moved.__words[__to + 1] = __bits.__words[__from + 1];
  __moved.__words[__to + 2] = __bits.__words[__from + 2];
  __moved.__words[__to + 3] = __bits.__words[__from + 3];
  return __moved;
}

__AMDGPU_BUFFER_FUNCTION __amdgpu_buffer_bits
__amdgpu_buffer_first_lane(__amdgpu_buffer_bits __bits, int __at) {
  __bits.__words[__at] = __builtin_amdgcn_readfirstlane(__bits.__words[__at]);
  __bits.__words[__at + 1] =
      __builtin_amdgcn_readfirstlane(__bits.__words[__at + 1]);
  __bits.__words[__at + 2] =
      __builtin_amdgcn_readfirstlane(__bits.__words[__at + 2]);
  __bits.__words[__at + 3] =
      __builtin_amdgcn_readfirstlane(__bits.__words[__at + 3]);
  return __bits;
}

/*===---- Making pointers
 * --------------------------------------------------===*/

/* amdgpu_make_buffer points to the first of `bytes` bytes of global memory.
 * amdgpu_make_strided points to the first of `count` records there, each of
 * `stride` bytes, from 1 to 16383. */
#define __AMDGPU_BUFFER_MAKERS(__template, __type)                             \
  __template __AMDGPU_BUFFER_FUNCTION __type __amdgpu_buffer *                 \
  amdgpu_make_buffer(__AMDGPU_BUFFER_BASE __type *__base, unsigned __bytes) {  \
    return (__type __amdgpu_buffer *)__amdgpu_make_buffer(                     \
        __base, 0, __bytes, AMDGPU_BUFFER_FLAGS);                              \
  }                                                                            \
  __template __AMDGPU_BUFFER_FUNCTION __type __amdgpu_strided *                \
  amdgpu_make_strided(__AMDGPU_BUFFER_BASE __type *__base, unsigned __stride,  \
                      unsigned __count) {                                      \
    return (__type __amdgpu_strided *)__amdgpu_make_strided(                   \
        __base, (short)(__stride & 0x3FFF), __count, AMDGPU_STRIDED_FLAGS);    \
  }
#ifdef __cplusplus
__AMDGPU_BUFFER_MAKERS(template <class __T>, __T)
#else
__AMDGPU_BUFFER_MAKERS(, void)
__AMDGPU_BUFFER_MAKERS(, const void)
#endif
#undef __AMDGPU_BUFFER_MAKERS

/* The start of the buffer that a descriptor describes. */
__AMDGPU_BUFFER_FUNCTION void __amdgpu_buffer *
amdgpu_buffer_from_rsrc(__amdgpu_buffer_rsrc_t __rsrc) {
  return __amdgpu_buffer_move_rsrc(__amdgpu_buffer_bits_of(__rsrc), 0,
                                   __AMDGPU_BUFFER_RSRC_WORD)
      .__plain;
}

__AMDGPU_BUFFER_FUNCTION void __amdgpu_strided *
amdgpu_strided_from_rsrc(__amdgpu_buffer_rsrc_t __rsrc) {
  return __amdgpu_buffer_move_rsrc(__amdgpu_buffer_bits_of(__rsrc), 0,
                                   __AMDGPU_STRIDED_RSRC_WORD)
      .__indexed;
}

/*===---- Taking them apart
 * ------------------------------------------------===*/

/* The descriptor of the whole buffer that `p` points into. */
__AMDGPU_BUFFER_FUNCTION __amdgpu_buffer_rsrc_t
amdgpu_buffer_rsrc(const volatile void __amdgpu_buffer *__p) {
  return __amdgpu_buffer_move_rsrc(__amdgpu_buffer_bits_of(__p),
                                   __AMDGPU_BUFFER_RSRC_WORD, 0)
      .__rsrc;
}

__AMDGPU_BUFFER_FUNCTION __amdgpu_buffer_rsrc_t
amdgpu_buffer_rsrc(const volatile void __amdgpu_strided *__p) {
  return __amdgpu_buffer_move_rsrc(__amdgpu_buffer_bits_of(__p),
                                   __AMDGPU_STRIDED_RSRC_WORD, 0)
      .__rsrc;
}

/* In bytes, from the start of the buffer or of the record. */
#define amdgpu_buffer_offset(__p) (0u + __amdgpu_buffer_bits_of(__p).__words[0])

/* The size of the whole buffer, in bytes or in records. */
#define amdgpu_buffer_size(__p)                                                \
  (0u + __amdgpu_buffer_bits_of(amdgpu_buffer_rsrc(__p)).__words[2])

__AMDGPU_BUFFER_FUNCTION unsigned
amdgpu_strided_index(const volatile void __amdgpu_strided *__p) {
  return __amdgpu_buffer_bits_of(__p).__words[1];
}

/*===---- Changing them
 * ----------------------------------------------------===*/

__AMDGPU_BUFFER_FUNCTION void __amdgpu_strided *
__amdgpu_strided_at(const volatile void __amdgpu_strided *__p,
                    unsigned __records) {
  __amdgpu_buffer_bits __bits = __amdgpu_buffer_bits_of(__p);
  __bits.__words[1] += __records;
  return __bits.__indexed;
}

/* The same place as `p`, `records` records further on. */
#define amdgpu_strided_at(__p, __records)                                      \
  ((__typeof__(__p))__amdgpu_strided_at(__p, __records))

__AMDGPU_BUFFER_FUNCTION void __amdgpu_buffer *
__amdgpu_buffer_uniform(const volatile void __amdgpu_buffer *__p) {
  return __amdgpu_buffer_first_lane(__amdgpu_buffer_bits_of(__p),
                                    __AMDGPU_BUFFER_RSRC_WORD)
      .__plain;
}

__AMDGPU_BUFFER_FUNCTION void __amdgpu_strided *
__amdgpu_buffer_uniform(const volatile void __amdgpu_strided *__p) {
  return __amdgpu_buffer_first_lane(__amdgpu_buffer_bits_of(__p),
                                    __AMDGPU_STRIDED_RSRC_WORD)
      .__indexed;
}

/* States that `p` points into the same buffer in all active lanes of the wave,
 * which saves a loop around each access. Every lane gets the descriptor of the
 * first, and keeps its own offset and index. */
#define amdgpu_buffer_uniform(__p)                                             \
  ((__typeof__(__p))__amdgpu_buffer_uniform(__p))

/* The same for a bare descriptor. */
__AMDGPU_BUFFER_FUNCTION __amdgpu_buffer_rsrc_t
amdgpu_rsrc_uniform(__amdgpu_buffer_rsrc_t __rsrc) {
  return __amdgpu_buffer_first_lane(__amdgpu_buffer_bits_of(__rsrc), 0).__rsrc;
}

#ifdef __HIP__
/* An array in global memory that can be indexed out of its bounds. */
template <class __T> class amdgpu_buffer_span {
  __T __amdgpu_buffer *__first;

public:
  amdgpu_buffer_span() = default;
  __AMDGPU_BUFFER_INLINE amdgpu_buffer_span(__T *__base, unsigned __count)
      : __first(amdgpu_make_buffer(__base, __count * sizeof(__T))) {}
  __AMDGPU_BUFFER_INLINE explicit amdgpu_buffer_span(
      __amdgpu_buffer_rsrc_t __rsrc)
      : __first((__T __amdgpu_buffer *)amdgpu_buffer_from_rsrc(__rsrc)) {}

  __AMDGPU_BUFFER_INLINE __T __amdgpu_buffer &operator[](int __index) const {
    return __first[__index];
  }
  __AMDGPU_BUFFER_INLINE unsigned size() const {
    return amdgpu_buffer_size(__first) / sizeof(__T);
  }
  __AMDGPU_BUFFER_INLINE __T __amdgpu_buffer *data() const { return __first; }
  __AMDGPU_BUFFER_INLINE __T __amdgpu_buffer *begin() const { return __first; }
  __AMDGPU_BUFFER_INLINE __T __amdgpu_buffer *end() const {
    return __first + size();
  }
  __AMDGPU_BUFFER_INLINE __amdgpu_buffer_rsrc_t rsrc() const {
    return amdgpu_buffer_rsrc(__first);
  }

  /* At most `count` elements from `start` on, and none outside this span. */
  __AMDGPU_BUFFER_INLINE amdgpu_buffer_span subspan(unsigned __start,
                                                    unsigned __count) const {
    unsigned __left = __builtin_elementwise_sub_sat(size(), __start);
    return {(__T *)__first + __start, __count < __left ? __count : __left};
  }

  /* See amdgpu_buffer_uniform. */
  __AMDGPU_BUFFER_INLINE amdgpu_buffer_span uniform() const {
    return amdgpu_buffer_span(amdgpu_rsrc_uniform(rsrc()));
  }
};
#endif

#undef __AMDGPU_BUFFER_BASE
#undef __AMDGPU_BUFFER_DEVICE
#undef __AMDGPU_BUFFER_FUNCTION
#undef __AMDGPU_BUFFER_INLINE
#undef __AMDGPU_BUFFER_MAKE

#endif /* __AMDGPU_BUFFER_H */
