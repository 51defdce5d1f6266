// -f[no-]global-isel reaches every job that generates device code, and no host job.
// DEFINE: %{hip} = clang -### -Werror -nogpuinc -nogpulib --offload-arch=gfx1100 %s
// DEFINE: %{check} = FileCheck %s --implicit-check-not=global-isel

// RUN: %{hip} -c -fno-global-isel 2>&1 | %{check} --check-prefixes=CC1,LLD -DON=0
// RUN: %{hip} -c -fglobal-isel 2>&1 | %{check} --check-prefixes=CC1,LLD -DON=1
// RUN: %{hip} -fgpu-rdc -flto -fuse-ld=lld -fno-global-isel 2>&1 \
// RUN:   | %{check} --check-prefixes=CC1,LLD -DON=0
// RUN: %{hip} -c --offload-new-driver -fno-global-isel 2>&1 \
// RUN:   | %{check} --check-prefixes=CC1,WRAPPER -DON=0
// RUN: %{hip} -c --offload-host-only -fglobal-isel 2>&1 | %{check} --check-prefix=HOST
// RUN: %{hip} -c -Xarch_host -fno-global-isel 2>&1 | %{check} --check-prefixes=HOST,ASKED

// CC1: "-cc1" "-triple" "amdgcn-amd-amdhsa" {{.*}} "-mllvm" "-global-isel=[[ON]]"
// LLD: lld" {{.*}} "-plugin-opt=-global-isel=[[ON]]"
// WRAPPER: clang-linker-wrapper" {{.*}} "--device-compiler=amdgcn-amd-amdhsa=-fno-global-isel"
// HOST: "-cc1" "-triple" "{{(x86_64|aarch64)[^"]*}}"
// ASKED-SAME: "-global-isel=0"

// Without offloading, the flags are for the target, as in stock.
// RUN: clang -### --target=amdgcn-amd-amdhsa -mcpu=gfx1100 -nogpulib -Werror -x cl %s \
// RUN:   -fno-global-isel 2>&1 | %{check} --check-prefixes=CC1,LLD -DON=0
// RUN: clang -### --target=amdgcn-amd-amdhsa -mcpu=gfx1100 -nogpulib -Werror -x cl %s \
// RUN:   -flto -fglobal-isel 2>&1 | %{check} --check-prefixes=CC1,LLD -DON=1
// RUN: clang -### --target=x86_64-linux-gnu -c -x c %s -fglobal-isel 2>&1 \
// RUN:   | FileCheck %s --check-prefix=X86
// X86: warning: -fglobal-isel support for the 'x86_64' architecture is incomplete
// X86: "-global-isel=1" "-mllvm" "-global-isel-abort=2"
