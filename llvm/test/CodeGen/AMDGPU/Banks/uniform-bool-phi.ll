; A uniform boolean phi of a constant and a compare that only the vector unit has.

; RUN: %run %s -- --grid 3 --block 1 'u32[3]' 'i64[]=-5,4294967296,500' 'u32[]=3,3,0' | FileCheck %s
; CHECK: arg0: 2 1 2{{$}}

define amdgpu_kernel void @guarded(ptr addrspace(1) %outs, ptr addrspace(4) %lengths,
                                   ptr addrspace(4) %modes) {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %out = getelementptr i32, ptr addrspace(1) %outs, i32 %group
  %len.ptr = getelementptr i64, ptr addrspace(4) %lengths, i32 %group
  %mode.ptr = getelementptr i32, ptr addrspace(4) %modes, i32 %group
  %len = load i64, ptr addrspace(4) %len.ptr
  %mode = load i32, ptr addrspace(4) %mode.ptr
  %on = icmp eq i32 %mode, 3
  br i1 %on, label %check, label %join
check:
  store volatile i32 1, ptr addrspace(1) %out
  %short = icmp slt i64 %len, 100
  br label %join
join:
  %go = phi i1 [ %short, %check ], [ true, %entry ]
  br i1 %go, label %write, label %done
write:
  store volatile i32 2, ptr addrspace(1) %out
  br label %done
done:
  ret void
}
