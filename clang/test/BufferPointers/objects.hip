// Copies, member calls and references keep the bounds check, at -O0 too.
// RUN: %run %s -nogpulib -nogpuinc -- --grid 1 --block 1 'i32[20]' \
// RUN:   i32[]=1,2,3,4,5,6,7,8,9,10 i32=2 | FileCheck %s
// RUN: clang -x hip --offload-arch=gfx1100 --cuda-host-only -nogpulib -nogpuinc -Wall -Werror \
// RUN:   -S -emit-llvm %s -o - | FileCheck %s --check-prefix=HOST
// HOST: define {{.*}}__device_stub__test
#include <amdgpu_buffer.h>

#define DEVICE __attribute__((device))
extern "C" int hipLaunchKernel(const void *, struct dim3, dim3, void **, unsigned long, void *);
struct dim3 { unsigned x, y, z; };

struct First {
  int a;
  DEVICE int first() const { return a; }
};
struct Second {
  int b;
  DEVICE __attribute__((noinline)) int second() const { return b; }
};
struct Pair : First, Second {
  DEVICE int sum() const { return first() + second(); }
  DEVICE Pair &operator+=(const Pair &other) {
    for (int i = 0; i < 2; ++i)
      (i ? b : a) += i ? other.b : other.a;
    return *this;
  }
};
struct Counted {
  int copies;
  DEVICE Counted(const Counted &other) : copies(other.copies + 1) {}
};
DEVICE void set(int &to, int value) { to = value; }

// The host and the device agree.
struct View { char tag; int __amdgpu_buffer *p; int __amdgpu_buffer &r; };
static_assert(sizeof(View) == 96 && alignof(View) == 32, "");
static_assert(sizeof(amdgpu_buffer_span<int>) == 32, "");

// CHECK: arg0:
extern "C" __attribute__((global)) void test(int *out, int *data, int two) {
  Pair __amdgpu_buffer *pairs = amdgpu_make_buffer((Pair *)data, 2 * sizeof(Pair));

  // CHECK-SAME: {{^}} 4 0 7 0 4 4 1
  Pair inside = pairs[two - 1];
  auto outside = pairs[two];
  *out++ = inside.b;
  *out++ = outside.b;
  *out++ = pairs[1].sum();
  *out++ = (pairs + two)->sum();
  *out++ = (pairs + 1)->second();
  Counted __amdgpu_buffer *counted = (Counted __amdgpu_buffer *)pairs;
  *out++ = Counted(counted[two]).copies;
  *out++ = Counted(counted[2 * two]).copies;

  // An explicit cast is unchecked.
  // CHECK-SAME: {{^}} 5
  *out++ = ((Pair *)pairs)[two].a;

  // CHECK-SAME: {{^}} 3 18 2 9 0 0 9
  amdgpu_buffer_span<const int> span(data + 4, 3);
  *out++ = span.size();
  int sum = 0;
  for (int element : span)
    sum += element;
  *out++ = sum;
  auto tail = amdgpu_buffer_span<const int>(data, 10).subspan(8, 5);
  *out++ = tail.size();
  *out++ = tail[0];
  *out++ = tail[-two];
  *out++ = span.subspan(4, two).size();
  *out++ = tail.uniform()[0];

  // CHECK: arg1: 3 50 9 12 5 6 7 8 9 10
  pairs[0] = inside;
  pairs[two] = inside;
  (pairs[1] += pairs[0]) += inside;
  pairs[two] += inside;
  set(pairs->b, 50);
  set(pairs[two].b, 51);
}
