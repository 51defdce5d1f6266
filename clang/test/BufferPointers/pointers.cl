// Size, layout, arithmetic and the header, in OpenCL C.
// RUN: %run %s -nogpulib -cl-std=CL2.0 -- --grid 1 --block 1 'i32[24]' \
// RUN:   i32[]=10,11,12,13,14,15,16,17 i32=1 | FileCheck %s
// RUN: clang --target=amdgcn-amd-amdhsa -mcpu=gfx1030 -nogpulib -cl-std=CL1.2 -O2 -Wall -Werror \
// RUN:   -S %s -o - | FileCheck %s --check-prefix=CODE
// CODE: .private_segment_fixed_size: 0
#include <amdgpu_buffer.h>

typedef int __amdgpu_buffer *Fat;
typedef struct { char tag; Fat p; int length; } View;
typedef struct { int a, b, c; } Triple;

_Static_assert(sizeof(Fat) == 32 && __alignof__(Fat) == 32, "");
_Static_assert(sizeof(int __amdgpu_strided *) == 32, "");
_Static_assert(sizeof(__attribute__((address_space(8))) int *) == 16, "");
_Static_assert(sizeof(View) == 96 && __builtin_offsetof(View, length) == 64, "");

static View advance(View view, int steps) {
  view.p += steps;
  return view;
}

// CHECK: arg0:
kernel void test(global int *out, global int *data, int one) {
  Fat start = amdgpu_make_buffer(data + 1, 5 * sizeof(int));

  // CHECK-SAME: {{^}} 12 0 0 11
  Fat before = start - one;
  *out++ = start[one];
  *out++ = *before;
  *out++ = start[5 * one];
  *out++ = before[1];

  // CHECK-SAME: {{^}} -1 3 1 0 1
  *out++ = (before - start) / (long)one;
  *out++ = (start + 2) - before;
  *out++ = start < start + one;
  *out++ = start == 0;
  *out++ = before + 1 == start;

  // CHECK-SAME: {{^}} 13 7
  View views[2] = {{0, start, 6}, {0, before, 7}};
  View chosen = advance(views[one], 3);
  *out++ = *chosen.p;
  *out++ = chosen.length;

  // A struct that runs over the end.
  // CHECK-SAME: {{^}} 15 0
  Triple __amdgpu_buffer *triples = (Triple __amdgpu_buffer *)start;
  Triple last = triples[one];
  *out++ = last.b;
  *out++ = last.c;

  // CHECK-SAME: {{^}} 12 4 20 13
  __amdgpu_buffer_rsrc_t rsrc = amdgpu_buffer_rsrc(start + 1);
  *out++ = __builtin_amdgcn_raw_buffer_load_b32(rsrc, 4, 0, 0);
  *out++ = amdgpu_buffer_offset(start + one);
  *out++ = amdgpu_buffer_size(start);
  *out++ = ((Fat)amdgpu_buffer_from_rsrc(rsrc))[2];

  // CHECK-SAME: {{^}} 14 0 1 11
  Triple __amdgpu_strided *records = amdgpu_make_strided(data, sizeof(Triple), 2);
  *out++ = amdgpu_strided_at(records, one)->b;
  *out++ = amdgpu_strided_at(records, 2)->a;
  *out++ = amdgpu_strided_index(amdgpu_strided_at(records, one));
  *out++ = ((Triple __amdgpu_strided *)amdgpu_strided_from_rsrc(amdgpu_buffer_rsrc(records)))->b;

  // CHECK: arg1: 10 15 15 0 14 15 16 17
  last.a = last.b;
  triples[0] = last;
  triples[2] = last;
}
