; RUN: %run %s -- --grid 3 --block 1 'u32[3]' | FileCheck %s

; Each label is reached, and the output is valid on every path.

; CHECK: arg0: 110 211 312{{$}}
define amdgpu_kernel void @choose(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workgroup.id.x()
  %sum = callbr i32 asm sideeffect "s_add_u32 $0, $1, 10
      s_cmp_eq_u32 $1, 1
      s_cbranch_scc1 ${2:l}
      s_cmp_eq_u32 $1, 2
      s_cbranch_scc1 ${3:l}", "=&s,s,!i,!i,~{scc}"(i32 %id)
      to label %fall [label %one, label %two]
fall:
  br label %join
one:
  br label %join
two:
  br label %join
join:
  %path = phi i32 [ 100, %fall ], [ 200, %one ], [ 300, %two ]
  %r = add i32 %path, %sum
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %to
  ret void
}
