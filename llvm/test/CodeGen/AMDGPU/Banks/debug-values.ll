; Debug values survive bank selection, and do not change the code.

; RUN: %llc -mcpu=gfx1100 -stop-after=amdgpu-verify-banks < %s | FileCheck %s
; RUN: %llc -mcpu=gfx1100 < %s | grep -P '^\t[a-z]' > %t.with
; RUN: opt -strip-debug < %s | %llc -mcpu=gfx1100 | grep -P '^\t[a-z]' > %t.without
; RUN: diff %t.with %t.without
; RUN: %llc -mcpu=gfx942 -O0 -filetype=null < %s

define void @described(ptr addrspace(8) %rsrc, i32 inreg %s, i32 %n) !dbg !3 {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  ; CHECK: [[NEXT:%[0-9]+]]:sgpr(s32) = G_ADD
  ; CHECK: DBG_VALUE [[NEXT]](s32)
  %next = add i32 %i, %s, !dbg !7
    #dbg_value(i32 %next, !5, !DIExpression(), !7)
  ; CHECK: [[SAME:%[0-9]+]]:sgpr(s32) = G_ICMP intpred(eq)
  ; CHECK: DBG_VALUE [[SAME]](s32)
  %same = icmp eq i32 %i, %s, !dbg !7
    #dbg_value(i1 %same, !5, !DIExpression(), !7)
  %step = select i1 %same, i32 %s, i32 7, !dbg !7
  call void asm sideeffect "; use $0", "s"(i32 %step), !dbg !7
  %done = icmp ugt i32 %next, %n, !dbg !7
  br i1 %done, label %exit, label %loop

exit:
    #dbg_value(i32 %i, !5, !DIExpression(), !7)
  %offset = add i32 %next, %i, !dbg !7
  ; The loop has the line of its access.
  ; CHECK: [[X:%[0-9]+]]:vgpr(s32) = G_AMDGPU_BUFFER_LOAD {{.*}} debug-location [[LINE:![0-9]+]]
  ; CHECK: SI_WATERFALL_LOOP {{.*}} debug-location [[LINE]]
  ; CHECK: DBG_VALUE [[X]](s32)
  %x = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %rsrc, i32 %offset, i32 0, i32 0), !dbg !8
    #dbg_value(i32 %x, !5, !DIExpression(), !8)
  store i32 %x, ptr addrspace(3) null, !dbg !7
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "k.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "described", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "x", scope: !3, type: !6)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocation(line: 1, scope: !3)
!8 = !DILocation(line: 2, scope: !3)
