; RUN: %run %s --stock -- --grid 4 --block 4 i32[]=1,2,3,4,5,6 i32[4] \
; RUN:   | FileCheck %s --check-prefix=CHECKED
; RUN: %run %s --stock -- --grid 4 --block 4 i32[]=1,2,3,4,5,6 i32[4] --soffset=unchecked \
; RUN:   | FileCheck %s --check-prefix=UNCHECKED
; CHECKED:   arg1: 3 0 0 0
; UNCHECKED: arg1: 3 4 5 0
define amdgpu_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %in, i16 0, i64 12, i32 u0x31027000)
  %offset = shl i32 %id, 2
  %x = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %buffer, i32 %offset, i32 8, i32 0)
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %x, ptr addrspace(1) %to
  ret void
}
