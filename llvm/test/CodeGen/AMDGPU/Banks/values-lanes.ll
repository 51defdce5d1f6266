; Operations across five lanes, of which lane 3 is off. x is 5, -1, 7, 9, 2.

; RUN: %run %s -- --grid 5 --block 5 'i32[]=5,-1,7,9,2' 'u64[8]' i64=3 | FileCheck %s
; CHECK: arg1: 5 2 21 23 13 7 3 40{{$}}

define amdgpu_kernel void @lanes(ptr addrspace(1) %in, ptr addrspace(1) %out, i64 %three) {
entry:
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %t
  %x = load i32, ptr addrspace(1) %p
  %large = icmp sgt i32 %x, 2
  %on = icmp ne i32 %t, 3
  br i1 %on, label %body, label %done

body:
  ; Lanes 0 and 2. The compare is from before lane 3 went off.
  %ballot = call i64 @llvm.amdgcn.ballot(i1 %large)
  ; slt: lane 1.
  %icmp = call i64 @llvm.amdgcn.icmp(i32 %x, i32 0, i32 40)
  ; ogt: lanes 0, 2 and 4.
  %f = sitofp i32 %x to float
  %fcmp = call i64 @llvm.amdgcn.fcmp(float %f, float 0.0, i32 2)
  ; true: the lanes that are on.
  %always = call i64 @llvm.amdgcn.fcmp(float %f, float %f, i32 15)
  %sum = call i32 @llvm.amdgcn.wave.reduce.add(i32 %x, i32 1)
  %third = call i32 @llvm.amdgcn.readlane(i32 %x, i32 2)
  %same = call i64 @llvm.amdgcn.readfirstlane(i64 %three)
  ; A uniform lane mask as a scalar condition, for a lane number.
  %small = icmp slt i64 %three, 4
  %lane = select i1 %small, i32 4, i32 0
  %scaled = mul i32 %t, 10
  %chosen = call i32 @llvm.amdgcn.readlane(i32 %scaled, i32 %lane)

  %sum64 = zext i32 %sum to i64
  %third64 = zext i32 %third to i64
  %chosen64 = zext i32 %chosen to i64
  %r0 = insertelement <8 x i64> poison, i64 %ballot, i32 0
  %r1 = insertelement <8 x i64> %r0, i64 %icmp, i32 1
  %r2 = insertelement <8 x i64> %r1, i64 %fcmp, i32 2
  %r3 = insertelement <8 x i64> %r2, i64 %always, i32 3
  %r4 = insertelement <8 x i64> %r3, i64 %sum64, i32 4
  %r5 = insertelement <8 x i64> %r4, i64 %third64, i32 5
  %r6 = insertelement <8 x i64> %r5, i64 %same, i32 6
  %r7 = insertelement <8 x i64> %r6, i64 %chosen64, i32 7
  store <8 x i64> %r7, ptr addrspace(1) %out, align 8
  br label %done

done:
  ret void
}
