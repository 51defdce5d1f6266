; RUN: %run %s -- --grid 3 --block 3 'i64[12]' 'f64[]=inf,nan,-5.5' | FileCheck %s
; RUN: %run %s --waves 64 -global-isel=0 -- \
; RUN:   --grid 3 --block 3 'i64[12]' 'f64[]=inf,nan,-5.5' | FileCheck %s

; Infinity gives 2^255 - 1, a NaN gives 0, and -5.5 gives -5.

; CHECK: arg0: -1 -1 -1 9223372036854775807 0 0 0 0 -5 -1 -1 -1{{$}}
define amdgpu_kernel void @sat(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr double, ptr addrspace(1) %in, i32 %id
  %x = load double, ptr addrspace(1) %from
  %r = call i256 @llvm.fptosi.sat.i256.f64(double %x)
  %to = getelementptr i256, ptr addrspace(1) %out, i32 %id
  store i256 %r, ptr addrspace(1) %to
  ret void
}
