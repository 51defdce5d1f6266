; RUN: %llc -mcpu=gfx1100 < %s | FileCheck %s

; The lanes outside the row mask need their carry too.
; CHECK: v_mov_b32_dpp
; CHECK: v_add_co_u32 v
define i32 @carry(i32 %x, i32 %y) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %x, i32 273, i32 5, i32 15, i1 false)
  %r = call {i32,i1} @llvm.uadd.with.overflow(i32 %s, i32 %y)
  %a = extractvalue {i32,i1} %r, 0
  %c = extractvalue {i32,i1} %r, 1
  %z = select i1 %c, i32 7, i32 %a
  ret i32 %z
}
