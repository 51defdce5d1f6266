; The legalizer splits an undef of this type, so no later combine may put it together again.
; RUN: %llc -mcpu=gfx942 -stop-after=amdgpu-postlegalizer-combiner < %s | FileCheck %s

; CHECK: (p0) = G_IMPLICIT_DEF
; CHECK: (<3 x p0>) = G_BUILD_VECTOR
define void @pointers() {
  call void asm sideeffect "; use $0", "{s[8:13]}"(<3 x ptr> poison)
  ret void
}
