// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %compile_cl -mcpu=gfx1100 %s -o k.hsaco
// RUN: %compile_cl -mcpu=gfx1030 %s -o gfx1030.hsaco
// RUN: %compile_cl -mcpu=gfx1100 %s -c -o k.o
// RUN: %compile_cl -mcpu=gfx1100 %s -DUNDEFINED -c -o u.o && ld.lld -shared u.o -o undefined.hsaco
// RUN: head -c 3000 k.hsaco > cut.hsaco
// RUN: printf abc > three

kernel void k(global int *out, int x) { *out = x; }
kernel __attribute__((reqd_work_group_size(8, 2, 1))) void fixed(local int *l) {}
#ifdef UNDEFINED
__attribute__((visibility("default"))) void elsewhere(void);
kernel void calls(void) { elsewhere(); }
#endif

// RUN: not amdgpu-sim missing 2> log
// CHECK: amdgpu-sim: error: 'missing': No such file
// RUN: not amdgpu-sim three 2>> log
// CHECK-NEXT: 'three': not a code object: it has no ELF header
// RUN: not amdgpu-sim /bin/sh 2>> log
// CHECK-NEXT: an ELF file for another machine
// RUN: not amdgpu-sim cut.hsaco 2>> log
// CHECK-NEXT: truncated or damaged code object
// RUN: not amdgpu-sim k.o 2>> log
// CHECK-NEXT: not linked: run 'ld.lld -shared'
// RUN: not amdgpu-sim gfx1030.hsaco 2>> log
// CHECK-NEXT: unsupported processor: use gfx942, gfx1100 or gfx1201
// RUN: not amdgpu-sim undefined.hsaco 2>> log
// CHECK-NEXT: undefined symbol 'elsewhere'

// RUN: not amdgpu-sim k.hsaco 2>> log
// CHECK-NEXT: choose with --kernel: k, fixed
// RUN: not amdgpu-sim k.hsaco --kernel j 2>> log
// CHECK-NEXT: no kernel named 'j'; the file has: k, fixed

// DEFINE: %{k} = not amdgpu-sim k.hsaco --kernel k
// RUN: %{k} --block 1 2>> log
// CHECK-NEXT: --grid X[,Y,Z] is required
// RUN: %{k} --grid 1,2,3,4 --block 1 2>> log
// CHECK-NEXT: --grid takes one to three 32-bit numbers, not '1,2,3,4'
// RUN: %{k} --grid 1 --block 0 2>> log
// CHECK-NEXT: the grid and the block must not be empty
// RUN: %{k} --grid 512 --block 512 2>> log
// CHECK-NEXT: cannot launch kernel 'k': a block of 512 work-items exceeds its limit of 256
// RUN: not amdgpu-sim k.hsaco --kernel fixed --grid 16 --block 16 2>> log
// CHECK-NEXT: it requires a block of 8,2,1
// RUN: not amdgpu-sim k.hsaco --kernel fixed --grid 8,2 --block 8,2 i32[1] 2>> log
// CHECK-NEXT: arg0 points to LDS: pass local[BYTES]
// RUN: not amdgpu-sim k.hsaco --kernel fixed --grid 8,2 --block 8,2 local[70000] 2>> log
// CHECK-NEXT: 70000 bytes of LDS exceed the limit of 65536

// DEFINE: %{args} = %{k} --grid 1 --block 1
// RUN: %{args} i32[1] 2>> log
// CHECK-NEXT: it takes 2 arguments, but got 1
// RUN: %{args} i64=0 i32=0 2>> log
// CHECK-NEXT: arg0 is a pointer: pass a buffer
// RUN: %{args} i32[1] i32[1] 2>> log
// CHECK-NEXT: arg1 is a value of 4 bytes, not a pointer
// RUN: %{args} i32[1] i64=1 2>> log
// CHECK-NEXT: arg1 has 4 bytes, but 8 were given
// RUN: %{args} int[1] 2>> log
// CHECK-NEXT: arg0 'int[1]': unknown type 'int'
// RUN: %{args} u8[]=1,256 2>> log
// CHECK-NEXT: '256' is not a number of that type
// RUN: %{args} u8[] 2>> log
// CHECK-NEXT: expected TYPE[COUNT] or TYPE[]=VALUES
// RUN: %{args} u64[1000000000] 2>> log
// CHECK-NEXT: larger than 4 GiB
// RUN: %{args} u16[]=@three 2>> log
// CHECK-NEXT: 3 bytes are not a whole number of elements
// RUN: %{args} i32[1] i32=0 --stats missing/s.json 2>> log
// CHECK-NEXT: 'missing/s.json': No such file

// RUN: FileCheck %s < log
