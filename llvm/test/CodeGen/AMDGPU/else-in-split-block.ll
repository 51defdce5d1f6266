; The phi makes %join look like the start of an "else", but all lanes run that
; block, and a waterfall loop splits it.

; RUN: %run %s -- --grid 4 --block 4 'u32[12]' | FileCheck %s
; RUN: %run %s -global-isel=0 -- --grid 4 --block 4 'u32[12]' | FileCheck %s
; CHECK: arg0: 1 2 0 0 2 2 1 2 0 0 2 2

define amdgpu_kernel void @join(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %row = getelementptr [3 x i32], ptr addrspace(1) %out, i32 %id
  %second = getelementptr i32, ptr addrspace(1) %row, i32 1
  %third = getelementptr i32, ptr addrspace(1) %row, i32 2
  %odd = trunc i32 %id to i1
  br i1 %odd, label %join, label %even

even:
  store i32 1, ptr addrspace(1) %row
  br label %join

join:
  %skipped = phi i1 [ true, %entry ], [ false, %even ]
  store i32 2, ptr addrspace(1) %second
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %row, i16 0, i64 12, i32 822243328)
  %stored = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %buffer, i32 4, i32 0, i32 0)
  br i1 %skipped, label %other, label %end

other:
  store i32 %stored, ptr addrspace(1) %third
  br label %end

end:
  ret void
}
