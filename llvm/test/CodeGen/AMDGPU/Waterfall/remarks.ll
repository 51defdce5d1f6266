; Both remarks name the line of the access, and the first also where the divergence comes from.
; RUN: %llc -mcpu=gfx1100 -filetype=null -pass-remarks=amdgpu-waterfall \
; RUN:   -pass-remarks-missed=amdgpu-waterfall < %s 2>&1 | FileCheck %s --implicit-check-not=remark
; RUN: %llc -mcpu=gfx1100 -filetype=null < %s 2>&1 | count 0
; RUN: %llc -mcpu=gfx1100 -filetype=null -pass-remarks=amdgpu-waterfall \
; RUN:   -amdgpu-use-divergent-register-indexing < %s 2>&1 | FileCheck %s --check-prefix=INDEX

; CHECK: remark: k.cl:3:1: waterfall loop around 2 operations: the buffer descriptor differs by lane because of a load at k.cl:2:1
; CHECK: remark: k.cl:5:1: this access is kept out of an earlier waterfall loop by an operation with side effects
; CHECK: remark: k.cl:5:1: waterfall loop around 1 operation: the buffer descriptor
define void @located(ptr addrspace(1) %p) !dbg !3 {
  %buffer = load volatile <4 x i32>, ptr addrspace(1) %p, !dbg !DILocation(line: 2, column: 1, scope: !3)
  %x = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %buffer, i32 0, i32 0, i32 0), !dbg !DILocation(line: 3, column: 1, scope: !3)
  %y = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %buffer, i32 %x, i32 0, i32 0), !dbg !DILocation(line: 4, column: 1, scope: !3)
  fence release
  call void @llvm.amdgcn.raw.buffer.store(i32 %y, <4 x i32> %buffer, i32 0, i32 0, i32 0), !dbg !DILocation(line: 5, column: 1, scope: !3)
  ret void
}

; CHECK: remark: {{.*}} the scalar offset differs by lane because of arithmetic
define i32 @offset(<4 x i32> inreg %buffer, i32 %a, i32 %b) {
  %offset = mul i32 %a, %b
  %x = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %buffer, i32 0, i32 %offset, i32 0)
  ret i32 %x
}

; CHECK: remark: {{.*}} the scalar offset differs by lane because of a join of branches
define i32 @join(<4 x i32> inreg %buffer, i1 %which, ptr addrspace(1) %p) {
entry:
  br i1 %which, label %then, label %join
then:
  %loaded = load i32, ptr addrspace(1) %p
  br label %join
join:
  %offset = phi i32 [0, %entry], [%loaded, %then]
  %x = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %buffer, i32 0, i32 %offset, i32 0)
  ret i32 %x
}

; CHECK: remark: {{.*}} the callee differs by lane because of a choice
define void @callee(ptr %a, ptr %b, i1 %which) {
  %callee = select i1 %which, ptr %a, ptr %b
  call void %callee()
  ret void
}

; CHECK: remark: {{.*}} 1 operation: the inreg argument differs by lane because of a load
declare void @scalar(i32 inreg)
define void @argument(ptr addrspace(1) %p) {
  %x = load i32, ptr addrspace(1) %p
  call void @scalar(i32 inreg %x)
  ret void
}

; Selects need no loop.
; INDEX: remark: {{.*}} 1 operation: the vector index differs by lane because of an argument
define i32 @index(<8 x i32> %vector, i32 %i) {
  %x = extractelement <8 x i32> %vector, i32 %i
  ret i32 %x
}

; CHECK: remark: {{.*}} the image differs by lane because of an argument or a call
define float @image(<8 x i32> %image) {
  %x = call float @llvm.amdgcn.image.load.1d(i32 1, i32 0, <8 x i32> %image, i32 0, i32 0)
  ret float %x
}

; CHECK: remark: {{.*}} the sampler differs by lane
define float @sampler(<8 x i32> inreg %image, <4 x i32> %sampler) {
  %x = call float @llvm.amdgcn.image.sample.lz.1d(i32 1, float 0.0, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret float %x
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "k.cl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "located", file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
