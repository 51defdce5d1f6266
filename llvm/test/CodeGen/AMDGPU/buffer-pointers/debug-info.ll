; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-buffer-pointers -S %s | FileCheck %s

; The code is the same without the debug information.
; RUN: %llc -mcpu=gfx1100 -filetype=obj %s -o - | llvm-objdump -d - > %t.with
; RUN: opt -strip-debug %s | %llc -mcpu=gfx1100 -filetype=obj | llvm-objdump -d - | diff - %t.with

define i32 @f(ptr addrspace(7) inreg %p, ptr addrspace(9) inreg %s, i32 %i) !dbg !3 {
  %q = getelementptr i32, ptr addrspace(7) %p, i32 %i, !dbg !5
  ; CHECK: #dbg_value(ptr addrspace(8) %{{.*}}, ![[Q:[0-9]+]], !DIExpression(DW_OP_LLVM_fragment, 32, 128)
  ; CHECK-NEXT: #dbg_value(i32 %{{.*}}, ![[Q]], !DIExpression(DW_OP_LLVM_fragment, 0, 32)
  #dbg_value(ptr addrspace(7) %q, !4, !DIExpression(), !5)
  %v = load i32, ptr addrspace(7) %q, !dbg !5

  ; CHECK: #dbg_value(ptr addrspace(8) %{{.*}}, ![[Q]], !DIExpression(DW_OP_LLVM_fragment, 64, 128)
  ; CHECK-NEXT: #dbg_value(i32 %{{.*}}, ![[Q]], !DIExpression(DW_OP_LLVM_fragment, 0, 32)
  ; CHECK-NEXT: #dbg_value(i32 %{{.*}}, ![[Q]], !DIExpression(DW_OP_LLVM_fragment, 32, 32)
  #dbg_value(ptr addrspace(9) %s, !4, !DIExpression(), !5)
  store i32 %v, ptr addrspace(9) %s, !dbg !5

  ; Arithmetic on the whole pointer cannot be split.
  ; CHECK: #dbg_value(i32 poison, ![[Q]]
  #dbg_value(ptr addrspace(7) %q, !4, !DIExpression(DW_OP_plus_uconst, 4, DW_OP_stack_value), !5)
  ret i32 %v
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "q", scope: !3, file: !1, type: !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 256))
!5 = !DILocation(line: 1, scope: !3)
