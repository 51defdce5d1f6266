// RUN: clang -x hip --offload-arch=gfx1100 --cuda-device-only -nogpulib -nogpuinc -fsyntax-only \
// RUN:   -Xclang -verify %s
// RUN: clang -x hip --offload-arch=gfx1100 --cuda-host-only -nogpulib -nogpuinc -fsyntax-only \
// RUN:   -Xclang -verify %s
#include <amdgpu_buffer.h>

#define DEVICE __attribute__((device))
using Fat = int __amdgpu_buffer *;

DEVICE void take(const void *);
template <class T> DEVICE int *decay(T p) {
  return p; // expected-error {{drops its bounds check}}
}

DEVICE void test(int *flat, Fat fat, int __amdgpu_strided *strided,
                 __attribute__((address_space(8))) int *rsrc) {
  fat = (Fat)flat; // expected-error {{has no bounds to give a buffer pointer; use amdgpu_make_buffer}}
  (int __amdgpu_buffer &)*flat = 1; // expected-error {{has no bounds to give}}
  flat = fat;                       // expected-error {{drops its bounds check}}
  take(strided);                    // expected-error {{drops its bounds check}}
  flat = *flat ? flat : fat;        // expected-error {{drops its bounds check}}
  fat = (Fat)strided;               // expected-error {{is checked by its index}}
  *flat = *rsrc; // expected-error {{cannot be dereferenced; use amdgpu_buffer_from_rsrc}}
  rsrc[1] = 0;   // expected-error {{cannot be dereferenced}}
  decay(fat);

  fat = nullptr;
  flat = (int *)fat;
  flat = static_cast<int *>(fat);
}

__amdgpu_buffer int variable; // expected-error {{a variable cannot be in a buffer}}
