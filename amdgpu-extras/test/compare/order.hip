// Two sets of flags. Rows go from worst to best, whatever their order in the file.
// RUN: amdgpu-compare %s --base-flags -DNEW=0 --new-flags '-DNEW=1 -O3' --no-timing \
// RUN:   -- -nogpuinc -nogpulib | FileCheck %s
// CHECK:      base: clang -O2 -nogpuinc -nogpulib -DNEW=0
// CHECK:      new: clang -nogpuinc -nogpulib -DNEW=1 -O3
// CHECK:      Instructions Change VGPRs SGPRs Scratch Occupancy Waterfalls Function
// CHECK-NEXT: 0 -> 200 {{.*}} 16 -> 7 0 crowded() in
// CHECK-NEXT: 0 -> 4{{..}} 16 0 stack(int) in
// CHECK-NEXT: 2 -> 4 +100.0% {{.*}} void pad<1, 3>() in
// CHECK-NEXT: 5 -> 6 +20.0% {{.*}} void pad<4, 5>() in
// CHECK-NEXT: - -> 1 {{.*}} added() in
// CHECK-NEXT: 4 -> 2 -50.0% {{.*}} void pad<3, 1>() in

// RUN: amdgpu-compare %s --base-flags=-DNEW=0 --new-flags=-DNEW=1 --no-timing --worst 1 \
// RUN:   -- -nogpuinc -nogpulib | FileCheck %s --check-prefix=SHORT
// SHORT:      crowded()
// SHORT-NEXT: ... and 5 more

#define KERNEL __attribute__((global)) void

template <int Base, int New> KERNEL pad() {
#pragma unroll
  for (int i = 0; i < (NEW ? New : Base); ++i)
    asm volatile("s_sleep 1");
}
template KERNEL pad<3, 1>();
template KERNEL pad<4, 5>();
template KERNEL pad<1, 3>();

KERNEL stack(int i) {
#if NEW
  volatile int array[100];
  array[i] = 1;
#endif
}

KERNEL crowded() {
#if NEW
  asm volatile("" ::: "v199");
#endif
}

#if NEW
KERNEL added() {}
#endif
