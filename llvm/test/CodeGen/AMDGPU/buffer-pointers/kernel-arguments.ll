; The code and the metadata agree that a fat pointer has 32 bytes, aligned to 32.
; RUN: %llc -mcpu=gfx1100 < %s | FileCheck %s
; RUN: %llc -mcpu=gfx1100 -amdgpu-ir-lower-kernel-arguments=0 < %s \
; RUN:   | FileCheck %s --check-prefix=METADATA

; CHECK: s_load_b{{.*}}, 0x40
; METADATA: .args:
; METADATA: .offset: 32
; METADATA-NEXT: .size: 32
; METADATA: .offset: 64
; METADATA-NEXT: .size: 4
; METADATA: .offset: 96
; METADATA-NEXT: .size: 64
define amdgpu_kernel void @test(i32 %a, ptr addrspace(7) %p, i32 %b, { i32, ptr addrspace(9) } %view) {
  store i32 %b, ptr addrspace(7) %p
  %q = extractvalue { i32, ptr addrspace(9) } %view, 1
  store i32 %a, ptr addrspace(9) %q
  ret void
}
