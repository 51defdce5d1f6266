; RUN: %run %s -- --grid 1 --block 1 'u32[1]' 'u32[]=0x3C003C00' | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx1030 -global-isel-abort=1 < %s \
; RUN:   | FileCheck %s --check-prefix=ASM

; An integer instruction has no modifier that flips a sign. The result is 0xBC03BC03.

; CHECK: arg0: 3154361347{{$}}
; ASM: v_pk_add_u16
; ASM-NOT: neg_
define amdgpu_kernel void @flip_add(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr <2 x half>, ptr addrspace(1) %in, i32 %tid
  %x = load <2 x half>, ptr addrspace(1) %p
  %n = fneg <2 x half> %x
  %b = bitcast <2 x half> %n to <2 x i16>
  %r = add <2 x i16> %b, <i16 3, i16 3>
  %q = getelementptr <2 x i16>, ptr addrspace(1) %out, i32 %tid
  store <2 x i16> %r, ptr addrspace(1) %q
  ret void
}
