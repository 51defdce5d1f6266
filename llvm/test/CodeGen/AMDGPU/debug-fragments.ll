; RUN: %llc -mcpu=gfx1100 -global-isel -stop-after=legalizer %s -o - | FileCheck %s

; The legalizer takes the descriptor apart, and its words describe the variable.
; CHECK-DAG: DBG_VALUE [[W0:%[0-9]+]](s32), {{.*}}fragment, 32, 32)
; CHECK-DAG: DBG_VALUE [[W1:%[0-9]+]](s32), {{.*}}fragment, 64, 32)
; CHECK-DAG: DBG_VALUE [[W2:%[0-9]+]](s32), {{.*}}fragment, 96, 32)
; CHECK-DAG: DBG_VALUE [[W3:%[0-9]+]](s32), {{.*}}fragment, 128, 32)
; CHECK: G_BUILD_VECTOR [[W0]](s32), [[W1]](s32), [[W2]](s32), [[W3]](s32)
define void @f(ptr addrspace(8) %descriptor) !dbg !3 {
  #dbg_value(ptr addrspace(8) %descriptor, !4, !DIExpression(DW_OP_LLVM_fragment, 32, 128), !5)
  call void @llvm.amdgcn.raw.ptr.buffer.store(i32 1, ptr addrspace(8) %descriptor, i32 0, i32 0, i32 0), !dbg !5
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "p", scope: !3, file: !1, type: !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 256))
!5 = !DILocation(line: 1, scope: !3)
