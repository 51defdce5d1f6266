// DEFINE: %{clang} = clang --target=amdgcn-amd-amdhsa -mcpu=gfx1100 -nogpulib -O2 -c %s
// RUN: %{clang} -g -o %t.o
// RUN: llvm-dwarfdump %t.o | FileCheck %s
// CHECK: DW_AT_name ("p")
// CHECK: DW_AT_type ([[TYPE:0x[0-9a-f]+]] "int *")
// CHECK: [[TYPE]]: DW_TAG_pointer_type
// CHECK-NEXT: DW_AT_type
// CHECK-NEXT: DW_AT_byte_size (0x20)
// CHECK: DW_OP_regx {{.*}}, DW_OP_piece 0x4

// RUN: llvm-objdump -d - < %t.o > %t.with
// RUN: %{clang} -o - | llvm-objdump -d - | diff - %t.with
#include <amdgpu_buffer.h>

kernel void test(global int *data, uint bytes) {
  int __amdgpu_buffer *start = amdgpu_make_buffer(data, bytes);
  int __amdgpu_buffer *p = start + __builtin_amdgcn_workitem_id_x();
  for (; *p; p += 2)
    p[1] = p[0] + p[-1];
}
