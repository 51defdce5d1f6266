; When a loop is unrolled, so that several iterations share a waterfall loop.

; DEFINE: %{unroll} = %llc -mcpu=gfx1100 -stop-after=amdgpu-unroll-waterfalls
; DEFINE: %{loads} = %{unroll} | grep 'call i32.*buffer.load' | count

; Four copies, and one for the remainder.
; RUN: %with divergent uniform-count | %{loads} 5
; RUN: %with divergent constant-count | %{loads} 4

; The copies hold at most 64 bytes and 160 instructions.
; RUN: %with divergent uniform-count wide=1 | %{loads} 3
; RUN: %with divergent uniform-count wide=2 | %{loads} 1
; RUN: %with divergent uniform-count add=50 keep | %{loads} 3
; RUN: %with divergent uniform-count add=80 keep | %{loads} 1

; RUN: %with uniform uniform-count | %{loads} 1
; RUN: %with changing uniform-count | %{loads} 1
; RUN: %with divergent divergent-count | %{loads} 1
; RUN: %with divergent uniform-count barrier | %{loads} 1
; RUN: %with divergent uniform-count atomic | %{loads} 1
; RUN: %with divergent uniform-count forbidden | %{loads} 1
; RUN: %with divergent uniform-count small | %{loads} 1

define i32 @sum(<4 x i32> %own, <4 x i32> inreg %shared, i32 inreg %n, i32 %v, ptr %p)
;small: optsize
{
entry:
  ;divergent: %rsrc = freeze <4 x i32> %own
  ;uniform: %rsrc = freeze <4 x i32> %shared
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %a0 = phi i32 [0, %entry], [%total, %loop]
  ;changing: %rsrc = load <4 x i32>, ptr %p
  ;changing: store i32 %i, ptr %p
  %x = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %rsrc, i32 %i, i32 0, i32 0)
  ;wide: %w{n} = call <4 x i32> @llvm.amdgcn.raw.buffer.load(<4 x i32> %rsrc, i32 %x, i32 {n}, i32 0)
  ;wide: %q{n} = getelementptr <4 x i32>, ptr %p, i32 {n}
  ;wide: store <4 x i32> %w{n}, ptr %q{n}
  ;add: %a{n} = mul i32 %a{previous}, %x
  ;barrier: call void @llvm.amdgcn.s.barrier()
  ;atomic: %old = call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 1, <4 x i32> %rsrc, i32 0, i32 0, i32 0)
  ;keep: store i32 %a{last}, ptr %p
  %total = add i32 %a0, %x
  %next = add i32 %i, 1
  ;uniform-count: %again = icmp ne i32 %next, %n
  ;divergent-count: %again = icmp ne i32 %next, %v
  ;constant-count: %again = icmp ne i32 %next, 64
  br i1 %again, label %loop, label %done
  ;forbidden: , !llvm.loop !0
done:
  ret i32 %total
}

!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}
