// RUN: clang -x hip --offload-arch=gfx1100 -nogpulib -nogpuinc -S -emit-llvm %s -o /dev/null \
// RUN:   --cuda-device-only -Xclang -verify=device
// RUN: clang -x hip --offload-arch=gfx1100 -nogpulib -nogpuinc -S -emit-llvm %s -o /dev/null \
// RUN:   --cuda-host-only -Xclang -verify=host
#include <amdgpu_buffer.h>

#define DEVICE __attribute__((device))
extern "C" int hipLaunchKernel(const void *, struct dim3, dim3, void **, unsigned long, void *);
struct dim3 { unsigned x, y, z; };
using Fat = int __amdgpu_buffer *;

DEVICE void unknown(int &);
DEVICE int down(int &x) { return x ? down(--x) : 0; }

DEVICE void passes(Fat p) { unknown(*p); }    // device-error {{definition is not known}}
DEVICE int &returns(Fat p) { return *p; }     // device-error {{is returned}}
DEVICE void stores(Fat p, int **to) {         // device-error {{is stored}}
  int &r = *p;
  *to = &r;
}
DEVICE int mixes(Fat p, int &other) {         // device-error {{may also refer to an object elsewhere}}
  int &r = *p;
  int &either = other ? r : other;
  return either;
}
DEVICE int recurs(Fat p) { return down(*p); } // device-error {{recursive}}

__attribute__((global)) void bare(Fat p) {} // host-error {{cannot pass a buffer pointer to a kernel}}
void clear(Fat *p) { *p = nullptr; }        // host-error {{host code cannot use}}
DEVICE Fat table[2];                        // host-error {{make the pointer a member of a struct}}

struct Holder { Fat p[2]; int n; };
DEVICE Holder holder;
__attribute__((global)) void wrapped(Holder h, Holder *more) {}
void launch(Holder *from, Holder *to) { *to = *from; }
