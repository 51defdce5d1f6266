; A null descriptor is a constant of 128 bits.

; RUN: %llc -mcpu=gfx900 < %s | FileCheck %s --implicit-check-not=v_readfirstlane
; CHECK: buffer_load_dword {{.*}} lds

define void @unbound(ptr addrspace(3) inreg %m) {
  call void @llvm.amdgcn.raw.ptr.buffer.load.lds(ptr addrspace(8) null, ptr addrspace(3) %m, i32 4, i32 0, i32 0, i32 0, i32 0)
  ret void
}
