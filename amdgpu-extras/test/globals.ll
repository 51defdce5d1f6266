; Relocated function pointers, recursion, and a variable that lives from one kernel to the next.
; RUN: %run %s --stock -- --kernel k --kernel k --grid 4 --block 4 i32[4] | FileCheck %s
; CHECK: arg0: 3 -5 8 -7

@calls = addrspace(1) global [4 x i32] zeroinitializer
@functions = addrspace(4) constant [2 x ptr] [ptr @fibonacci, ptr @negate]

define internal i32 @negate(i32 %x) {
  %r = sub i32 0, %x
  ret i32 %r
}

define i32 @fibonacci(i32 %n) {
  %small = icmp slt i32 %n, 2
  br i1 %small, label %base, label %recurse
base:
  ret i32 %n
recurse:
  %n1 = sub i32 %n, 1
  %n2 = sub i32 %n, 2
  %f1 = call i32 @fibonacci(i32 %n1)
  %f2 = call i32 @fibonacci(i32 %n2)
  %r = add i32 %f1, %f2
  ret i32 %r
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %counter = getelementptr i32, ptr addrspace(1) @calls, i32 %id
  %earlier = atomicrmw add ptr addrspace(1) %counter, i32 4 monotonic
  %odd = and i32 %id, 1
  %slot = getelementptr ptr, ptr addrspace(4) @functions, i32 %odd
  %function = load ptr, ptr addrspace(4) %slot
  %n = add i32 %id, %earlier
  %result = call i32 %function(i32 %n)
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %to
  ret void
}
