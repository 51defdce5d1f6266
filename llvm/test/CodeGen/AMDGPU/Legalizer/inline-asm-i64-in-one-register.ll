; RUN: not llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx900 -filetype=null < %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=warning
; RUN: not llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx900 -global-isel=0 -filetype=null < %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=warning

; The value would spill over into v10.

; CHECK: error: {{.*}}constraint '{v9}' for an output of type i64 is not supported on gfx900
define amdgpu_kernel void @wide(ptr addrspace(1) %out) {
  %r = call i64 asm sideeffect "; fill $0", "={v9}"()
  store i64 %r, ptr addrspace(1) %out
  ret void
}
