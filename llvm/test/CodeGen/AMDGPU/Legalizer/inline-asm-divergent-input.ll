; RUN: %run %s -- --grid 3 --block 3 'u32[3]' i32=1 | FileCheck %s
; RUN: %run %s --waves 64 -global-isel=0 -- --grid 3 --block 3 'u32[3]' i32=1 | FileCheck %s

; An "r" operand keeps each lane's value, and is scalar if the value is uniform.

; CHECK: arg0: 2 3 4{{$}}
define amdgpu_kernel void @lanes(ptr addrspace(1) %out, i32 %one) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %hidden = call i32 asm sideeffect "", "=r,0"(i32 %id)
  %copy = call i32 asm "v_mov_b32 $0, $1", "=v,r"(i32 %hidden)
  %two = call i32 asm "s_add_u32 $0, $1, 1", "=r,r,~{scc}"(i32 %one)
  %sum = add i32 %copy, %two
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %sum, ptr addrspace(1) %slot
  ret void
}
