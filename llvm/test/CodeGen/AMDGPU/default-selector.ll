; GlobalISel is the default for amdgcn, and for nothing else.

; DEFINE: %{llc} = llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100
; DEFINE: %{selected} = -stop-after=finalize-isel < %s | FileCheck %s --check-prefix
; RUN: %{llc} -O0 %{selected}=GISEL
; RUN: %{llc} -O1 %{selected}=GISEL
; RUN: %{llc} -O2 %{selected}=GISEL
; RUN: %{llc} -O3 %{selected}=GISEL
; RUN: opt -passes=debugify < %s | %{llc} -O0 -stop-after=finalize-isel | FileCheck %s --check-prefix=GISEL
; RUN: opt -passes=debugify < %s | %{llc} -O2 -stop-after=finalize-isel | FileCheck %s --check-prefix=GISEL
; RUN: %{llc} -global-isel=0 %{selected}=DAG
; RUN: %{llc} -amdgpu-global-isel-by-default=0 %{selected}=DAG
; RUN: %{llc} -amdgpu-global-isel-by-default=0 -global-isel %{selected}=GISEL

; GISEL: {{^}}selected: true
; GISEL-NEXT: failedISel: false
; DAG: {{^}}selected: false
; DAG-NEXT: failedISel: false

; SelectionDAG gives stock's code. Stock itself stops breaking up the large phi
; when it is given -global-isel=0.
; RUN: %stock_llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s > %t.stock
; RUN: %{llc} -global-isel=0 < %s | diff %t.stock -
; RUN: %stock_llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -global-isel=0 < %s | not diff %t.stock -

; RUN: %stock_llc -mtriple=r600 -mcpu=redwood < %s > %t.r600
; RUN: llc -mtriple=r600 -mcpu=redwood < %s | diff %t.r600 -
; RUN: llc -mtriple=r600 -mcpu=redwood %{selected}=DAG
; RUN: sed 's/amdgpu_kernel//' %s > %t.ll
; RUN: %stock_llc -mtriple=x86_64 < %t.ll > %t.x86
; RUN: %if x86-registered-target %{ llc -mtriple=x86_64 < %t.ll | diff %t.x86 - %}
; RUN: %if x86-registered-target %{ llc -mtriple=x86_64 -O0 -stop-after=finalize-isel < %t.ll | FileCheck %s --check-prefix=DAG %}

define amdgpu_kernel void @large_phi(ptr addrspace(1) %p, <5 x i32> %in, i1 %c) {
entry:
  br i1 %c, label %change, label %join

change:
  %x = load volatile i32, ptr addrspace(1) %p
  %one = insertelement <5 x i32> zeroinitializer, i32 %x, i32 4
  %mixed = shufflevector <5 x i32> %in, <5 x i32> %one, <5 x i32> <i32 9, i32 0, i32 5, i32 1, i32 2>
  br label %join

join:
  %row = phi <5 x i32> [ splat (i32 2), %entry ], [ %mixed, %change ]
  store <5 x i32> %row, ptr addrspace(1) %p
  ret void
}
