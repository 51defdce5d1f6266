; Lanes leave by two exits, one of them uniform. Which one they took differs by lane.
; RUN: %run %s -- --grid 4 --block 4 u32[4] u32=2 | FileCheck %s
; CHECK: arg0: 20 20 10 10

define amdgpu_kernel void @test(ptr addrspace(1) %out, i32 %n) {
entry:
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %t
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %latch]
  %ended = icmp uge i32 %i, %n
  br i1 %ended, label %exit, label %body
body:
  store volatile i32 %i, ptr addrspace(1) %slot
  %found = icmp eq i32 %i, %t
  br i1 %found, label %exit, label %latch
latch:
  %next = add i32 %i, 1
  br label %loop
exit:
  %by_count = phi i1 [true, %loop], [false, %body]
  br i1 %by_count, label %counted, label %matched
counted:
  store volatile i32 10, ptr addrspace(1) %slot
  br label %done
matched:
  store i32 20, ptr addrspace(1) %slot
  br label %done
done:
  ret void
}
