; RUN: not %llc -mcpu=gfx1100 < %s 2>&1 > /dev/null | FileCheck %s --implicit-check-not=error:

; CHECK-DAG: error: global variable 'inside' cannot be in a buffer address space: put it in
@inside = external addrspace(7) global i32
@plain = external addrspace(1) global i32
; CHECK-DAG: error: global variable 'holder' is initialised with a buffer pointer that has no
@holder = addrspace(1) global ptr addrspace(7) addrspacecast (ptr addrspace(1) @plain to ptr addrspace(7))

define void @test(ptr %flat, ptr addrspace(7) %fat, ptr addrspace(8) %rsrc, ptr addrspace(9) %strided, ptr addrspace(1) %out) !dbg !3 {
  ; CHECK-DAG: error: a.c:1:0: {{.*}} from address space 0 has no bounds {{.*}}make.buffer.rsrc
  %a = addrspacecast ptr %flat to ptr addrspace(7), !dbg !DILocation(line: 1, scope: !3)
  store volatile ptr addrspace(7) %a, ptr addrspace(1) %out
  ; CHECK-DAG: error: a.c:2:0: {{.*}} from address space 1 has no bounds
  %b = addrspacecast ptr addrspace(1) %out to ptr addrspace(8), !dbg !DILocation(line: 2, scope: !3)
  store volatile ptr addrspace(8) %b, ptr addrspace(1) %out
  ; CHECK-DAG: error: a.c:3:0: {{.*}} from address space 1 has no bounds
  store i32 0, ptr addrspace(7) addrspacecast (ptr addrspace(1) @plain to ptr addrspace(7)), !dbg !DILocation(line: 3, scope: !3)
  ; CHECK-DAG: error: a.c:4:0: {{.*}} cannot be dereferenced: cast it to address space 7
  %d = load volatile i32, ptr addrspace(8) %rsrc, !dbg !DILocation(line: 4, scope: !3)
  ; CHECK-DAG: error: a.c:5:0: {{.*}} is checked by its index
  %e = addrspacecast ptr addrspace(9) %strided to ptr addrspace(7), !dbg !DILocation(line: 5, scope: !3)
  store volatile ptr addrspace(7) %e, ptr addrspace(1) %out
  ; CHECK-DAG: error: a.c:6:0: {{.*}} is checked by its index
  %f = addrspacecast ptr addrspace(9) %strided to ptr addrspace(8), !dbg !DILocation(line: 6, scope: !3)
  store volatile ptr addrspace(8) %f, ptr addrspace(1) %out
  ; CHECK-DAG: error: a.c:7:0: {{.*}} cannot be cast to address space 3
  %g = addrspacecast ptr addrspace(7) %fat to ptr addrspace(3), !dbg !DILocation(line: 7, scope: !3)
  store volatile ptr addrspace(3) %g, ptr addrspace(1) %out
  ; CHECK-DAG: error: a.c:8:0: {{.*}} at most 8 bytes, aligned to its size; this one has 16
  cmpxchg ptr addrspace(7) %fat, i128 0, i128 1 seq_cst seq_cst, !dbg !DILocation(line: 8, scope: !3)
  ; CHECK-DAG: error: a.c:9:0: {{.*}} this one has 16
  atomicrmw xchg ptr addrspace(7) %fat, i128 0 monotonic, !dbg !DILocation(line: 9, scope: !3)
  ; CHECK-DAG: error: a.c:10:0: {{.*}} a memory operand of inline assembly
  call void asm sideeffect "", "*m"(ptr addrspace(7) elementtype(i32) %fat), !dbg !DILocation(line: 10, scope: !3)
  ; CHECK-DAG: error: a.c:11:0: {{.*}} cannot be dereferenced
  call void @llvm.memcpy(ptr addrspace(7) %fat, ptr addrspace(8) %rsrc, i32 4, i1 false), !dbg !DILocation(line: 11, scope: !3)
  store i32 0, ptr addrspace(7) @inside
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "test", file: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
