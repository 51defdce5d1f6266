; RUN: opt -passes=aa-eval -print-all-alias-modref-info -disable-output %s 2>&1 | FileCheck %s

target datalayout = "p1:16:16"

; CHECK-LABEL: Function: edges
; CHECK-DAG: NoAlias: i32* %next, i32* %p
; CHECK-DAG: PartialAlias{{.*}}: i32* %inside, i32* %p
; CHECK-DAG: PartialAlias{{.*}}: i32* %inside, i32* %next
; CHECK-DAG: PartialAlias{{.*}}: i64* %before, i32* %p
; CHECK-DAG: NoAlias: i64* %before, i32* %next
define void @edges(ptr %p) {
  %next = getelementptr i32, ptr %p, i64 1
  %inside = getelementptr i8, ptr %p, i64 3
  %before = getelementptr i16, ptr %p, i64 -2
  store i32 0, ptr %p
  store i32 0, ptr %next
  store i32 0, ptr %inside
  store i64 0, ptr %before
  ret void
}

; CHECK-LABEL: Function: wraps_around
; CHECK-NEXT: MustAlias
define void @wraps_around(ptr addrspace(1) %p) {
  %same = getelementptr i32, ptr addrspace(1) %p, i32 16384
  store i32 0, ptr addrspace(1) %p
  store i32 0, ptr addrspace(1) %same
  ret void
}
