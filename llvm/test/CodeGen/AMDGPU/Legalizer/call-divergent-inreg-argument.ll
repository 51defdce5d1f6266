; RUN: %run %s -- --grid 5 --block 5 'u32[5]' | FileCheck %s
; RUN: %run %s --waves 64 -global-isel=0 -- --grid 5 --block 5 'u32[5]' | FileCheck %s

; The call is repeated for each value of the argument.

; CHECK: arg0: 0 3 6 9 12{{$}}
define hidden i32 @triple(i32 inreg %k) noinline {
  %r = mul i32 %k, 3
  ret i32 %r
}

define amdgpu_kernel void @each(ptr addrspace(1) %out) {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @triple(i32 inreg %tid)
  %q = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %r, ptr addrspace(1) %q
  ret void
}
