// RUN: %compile_cl -mcpu=gfx942 -g %s -o %t.gfx942
// RUN: %compile_cl -mcpu=gfx1201 -g %s -o %t.gfx1201
// DEFINE: %{sim} = not amdgpu-sim --grid 256 --block 128 --kernel

// RUN: %{sim} overrun %t.gfx942 i32[200] 2>&1 | FileCheck %s --check-prefix=BEYOND
// BEYOND:      error: 4-byte store at 0x{{.*}} is outside any allocation (offset 800 in arg0, which has 800 bytes)
// BEYOND-NEXT: in kernel overrun, workgroup (1,0,0), wave 1, lane 8
// BEYOND-NEXT: at 0x{{.*}} <overrun+0x{{.*}}>: global_store_dword
// BEYOND-NEXT: from {{.*}}faults.cl:[[#@LINE+1]]:
kernel void overrun(global int *out) { out[get_global_id(0)] = 1; }

// RUN: %{sim} overrun %t.gfx942 null 2>&1 | FileCheck %s --check-prefix=NULL
// NULL: store at 0x0 is outside any allocation{{$}}

// RUN: %{sim} shared %t.gfx1201 local[256] 2>&1 | FileCheck %s --check-prefix=LDS
// LDS:      4-byte store at 0x100 is outside the workgroup's 256 bytes of LDS
// LDS-NEXT: wave 2, lane 0
kernel void shared(local volatile int *l) { l[get_local_id(0)] = 1; }

// RUN: %{sim} stack %t.gfx1201 2>&1 | FileCheck %s --check-prefix=SCRATCH
// SCRATCH: is outside the lane's {{[0-9]+}} bytes of scratch
kernel void stack(void) {
  volatile int a[4];
  a[get_local_id(0)] = 1;
}

// RUN: %{sim} constants %t.gfx942 i32=1 2>&1 | FileCheck %s --check-prefix=CONSTANT
// CONSTANT: is to read-only memory in the code object
constant int table[] = {1, 2};
kernel void constants(int i) { *(global volatile int *)(size_t)&table[i] = 0; }

// RUN: %{sim} lonely %t.gfx942 2>&1 | FileCheck %s --check-prefix=BARRIER
// RUN: %{sim} lonely %t.gfx1201 2>&1 | FileCheck %s --check-prefix=BARRIER
// BARRIER:      not all waves reach this barrier: wave {{[12]}} ended without it
// BARRIER-NEXT: wave 0
// BARRIER-NEXT: s_barrier
kernel void lonely(void) {
  if (get_local_id(0) < 64)
    barrier(CLK_LOCAL_MEM_FENCE);
}

// RUN: %{sim} forever %t.gfx942 i32[1] --max-instructions 9999 2>&1 \
// RUN:   | FileCheck %s --check-prefix=RUNAWAY
// RUNAWAY: runaway kernel: a workgroup has not finished after 9999 instructions
kernel void forever(global volatile int *flag) {
  while (!*flag)
    ;
}

// RUN: %{sim} hasty %t.gfx942 i32[1] 2>&1 | FileCheck %s --check-prefix=WAIT
// WAIT:      v1 is used before its vector memory load has been waited for
// WAIT-NEXT: lanes 0xffffffffffffffff
// WAIT-NEXT: v_mov_b32_e32 v2, v1
#ifdef __GFX9__
kernel void hasty(global int *in) {
  __asm volatile("global_load_dword v1, %0, off\nv_mov_b32 v2, v1" ::"v"(in) : "v1", "v2");
}
#endif

// RUN: %{sim} traps %t.gfx1201 2>&1 | FileCheck %s --check-prefix=TRAP
// TRAP: the kernel trapped
kernel void traps(void) { __builtin_trap(); }

// RUN: %{sim} unknown %t.gfx942 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: unsupported instruction s_sethalt
kernel void unknown(void) { __asm volatile("s_sethalt 1"); }

// RUN: %{sim} garbage %t.gfx1201 2>&1 | FileCheck %s --check-prefix=GARBAGE
// GARBAGE: invalid instruction encoding
// GARBAGE: .long 0xffffffff
kernel void garbage(void) { __asm volatile(".long -1"); }

// LLVM's own disassembler crashes on this reserved SDWA select.
// RUN: %{sim} reserved %t.gfx942 2>&1 | FileCheck %s --check-prefix=RESERVED
// RESERVED: invalid instruction encoding
kernel void reserved(void) { __asm volatile(".long 0x7c6a04f9, 0x078686f7"); }

// RUN: %{sim} jumps %t.gfx942 2>&1 | FileCheck %s --check-prefix=JUMP
// JUMP: execution left the code, for the address 0x40
// JUMP: s_setpc_b64
kernel void jumps(void) { __asm volatile("s_setpc_b64 %0" ::"s"(64L)); }
