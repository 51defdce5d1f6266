// RUN: clang --target=amdgcn-amd-amdhsa -nogpulib -cl-std=CL2.0 -fsyntax-only -Xclang -verify %s
#include <amdgpu_buffer.h>

void test(int *plain, int __amdgpu_buffer *fat) {
  plain = fat;                        // expected-error {{drops its bounds check}}
  int4 four = vload4(0, fat);         // expected-error {{drops its bounds check}}
  fat = (int __amdgpu_buffer *)plain; // expected-error {{has no bounds to give}}

  plain = (int *)fat;
  if (fat != NULL)
    fat = NULL;
}
