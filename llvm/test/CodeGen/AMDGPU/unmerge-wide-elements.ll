; RUN: %llc -mcpu=gfx1100 -stop-after=legalizer < %s | FileCheck %s

; The result is returned in words, which are taken from one element at a time.
; CHECK-NOT: x s96>
; CHECK: SI_RETURN implicit $vgpr0, implicit $vgpr1, implicit $vgpr2, implicit $vgpr3, implicit $vgpr4, implicit $vgpr5{{$}}
define <2 x i65> @convert(<2 x float> %x) {
  %result = call <2 x i65> @llvm.fptoui.sat(<2 x float> %x)
  ret <2 x i65> %result
}
