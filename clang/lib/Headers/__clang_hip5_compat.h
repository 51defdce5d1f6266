//===-- __clang_hip5_compat.h - Support for HIP 5's headers -----*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What the headers of HIP 5, which Debian 12 has, expect from the compiler and
// the device libraries, and current ones no longer provide.
//
//===----------------------------------------------------------------------===//

#ifndef __CLANG_HIP5_COMPAT_H__
#define __CLANG_HIP5_COMPAT_H__

#if HIP_VERSION_MAJOR == 5

#ifndef __AMDGCN_WAVEFRONT_SIZE
#if defined(__HIP_DEVICE_COMPILE__) &&                                         \
    __has_builtin(__builtin_amdgcn_ballot_w32)
#define __AMDGCN_WAVEFRONT_SIZE 32
#else
#define __AMDGCN_WAVEFRONT_SIZE 64
#endif
#endif

#define __HIP5_INLINE __device__ inline __attribute__((always_inline))

__HIP5_INLINE _Float16 __llvm_amdgcn_rcp_f16(_Float16 __x) {
  return __builtin_amdgcn_rcph(__x);
}

__HIP5_INLINE __2f16 __llvm_amdgcn_rcp_2f16(__2f16 __x) {
  return __2f16{__llvm_amdgcn_rcp_f16(__x.x), __llvm_amdgcn_rcp_f16(__x.y)};
}

// HIP declares this later, with its own enumerations as parameter types. The
// label supplies the definition without a conflicting declaration.
__HIP5_INLINE void __hip5_fence(unsigned, int,
                                int) __asm__("__atomic_work_item_fence");

#define __HIP5_FENCE(__name)                                                   \
  (__order == __ATOMIC_ACQUIRE                                                 \
       ? __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, __name)                      \
   : __order == __ATOMIC_RELEASE                                               \
       ? __builtin_amdgcn_fence(__ATOMIC_RELEASE, __name)                      \
       : __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, __name))

__HIP5_INLINE void __hip5_fence(unsigned, int __order, int __scope) {
  if (__scope == __OPENCL_MEMORY_SCOPE_WORK_GROUP)
    __HIP5_FENCE("workgroup");
  else if (__scope == __OPENCL_MEMORY_SCOPE_DEVICE)
    __HIP5_FENCE("agent");
  else
    __HIP5_FENCE("");
}

// atomicInc and atomicDec declare, and then call, intrinsics that LLVM has
// removed. The last argument, "bool" or "false", tells the two uses apart.
#define __builtin_amdgcn_atomic_inc(__p, __v, __order, __scope, __last)        \
  __HIP5_ATOMIC_##__last(inc32, __p, __v)
#define __builtin_amdgcn_atomic_dec(__p, __v, __order, __scope, __last)        \
  __HIP5_ATOMIC_##__last(dec32, __p, __v)
#define __HIP5_ATOMIC_bool(__op, __p, __v) __hip5_unused_##__op()
#define __HIP5_ATOMIC_false(__op, __p, __v)                                    \
  __builtin_amdgcn_atomic_##__op(__p, __v, __ATOMIC_RELAXED, "agent")

#undef __HIP5_FENCE
#undef __HIP5_INLINE

#endif // HIP_VERSION_MAJOR == 5
#endif // __CLANG_HIP5_COMPAT_H__
