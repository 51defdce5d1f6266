; RUN: llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx950 -global-isel-abort=1 < %s \
; RUN:   | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx950 -global-isel=0 < %s \
; RUN:   | FileCheck %s

; The result is b & ~a, whatever c is. With the sources in the order b, a, c, that is table 0x30.

; CHECK: global_load_dwordx{{[34]}} v[[[#A:]]:
; CHECK: v_bitop3_b32 v{{[0-9]+}}, v[[#A+1]], v[[#A]], v[[#A+2]] bitop3:0x30
define amdgpu_kernel void @mix(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %tid
  %v = load <4 x i32>, ptr addrspace(1) %p
  %a = extractelement <4 x i32> %v, i32 0
  %b = extractelement <4 x i32> %v, i32 1
  %c = extractelement <4 x i32> %v, i32 2
  %either = or i32 %c, %b
  %gated = and i32 %a, %either
  %wide = or i32 %b, %gated
  %r = xor i32 %wide, %gated
  %q = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %r, ptr addrspace(1) %q
  ret void
}
