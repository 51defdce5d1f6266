; RUN: %run %s -- --grid 1 --block 1 'u32[1]' i64=100 i32=3 | FileCheck %s --check-prefix=LONG
; RUN: %run %s -- --grid 1 --block 1 'u32[1]' i64=-5 i32=3 | FileCheck %s --check-prefix=SHORT

; A uniform boolean that a vector compare computes goes through a phi.

; LONG: arg0: 1{{$}}
; SHORT: arg0: 2{{$}}
define amdgpu_kernel void @guarded(ptr addrspace(1) %out, i64 %len, i32 %mode) {
entry:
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
