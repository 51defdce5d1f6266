; The assembly gives this kernel's registers and occupancy as expressions over the whole module.
; RUN: amdgpu-compare %s --base %stock_llc --no-timing | FileCheck %s
; CHECK: 200 {{.*}} 0 7 0 caller in

define amdgpu_kernel void @caller(ptr %function) {
  call void %function()
  ret void
}

define void @crowded() {
  call void asm sideeffect "", "~{v199}"()
  ret void
}
