// A HIP program with Debian's headers becomes a fat binary for three processors, with no
// further flag.
// REQUIRES: device-libs
// DEFINE: %{clang} = clang++ --offload-arch=gfx942,gfx1100,gfx1201 -Werror -O2 \
// DEFINE:   -mllvm -verify-machineinstrs -mllvm -global-isel-abort=1
// DEFINE: %{inspect} = llvm-objcopy --dump-section=.hip_fatbin=%t.fatbin %t \
// DEFINE:   && clang-offload-bundler --list --type=o --input=%t.fatbin | sort | FileCheck %s \
// DEFINE:   && clang-offload-bundler --unbundle --type=o --input=%t.fatbin --output=%t.hsaco \
// DEFINE:        --targets=hip-amdgcn-amd-amdhsa--gfx1100 \
// DEFINE:   && llvm-readelf --dyn-syms -p .comment %t.hsaco | FileCheck %s --check-prefix=CODE

// RUN: %{clang} -DMAIN -DCALLEE %s -o %t
// RUN: %{inspect}

// With relocatable device code, the call crosses files and lld generates the code.
// RUN: %{clang} -fgpu-rdc -DMAIN -c %s -o %t.main.o
// RUN: %{clang} -fgpu-rdc -DCALLEE -c %s -o %t.callee.o
// RUN: %{clang} -fgpu-rdc --hip-link -Qunused-arguments %t.main.o %t.callee.o -o %t
// RUN: %{inspect}

// RUN: %{clang} -fgpu-rdc --offload-new-driver -DMAIN -DCALLEE %s -o %t
// RUN: %{inspect}

// CHECK: amdgcn-amd-amdhsa--gfx1100
// CHECK: amdgcn-amd-amdhsa--gfx1201
// CHECK: amdgcn-amd-amdhsa--gfx942
// CODE: exchange.kd
// CODE: Linker: Cascade LLD

#include <hip/hip_runtime.h>

__device__ float callee(float x);

#ifdef CALLEE
__device__ __noinline__ float callee(float x) { return expf(x); }
#endif

#ifdef MAIN
extern "C" __global__ void exchange(float *p) {
  __shared__ float shared[64];
  shared[threadIdx.x] = callee(p[threadIdx.x]);
  __syncthreads();
  p[threadIdx.x] = shared[63 - threadIdx.x];
}

int main() { exchange<<<1, 64>>>(nullptr); }
#endif
