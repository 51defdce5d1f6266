; Booleans and uniform values across branches and loops. The bits of a choose the
; path and the loops' lengths, and those of b are the booleans.

; DEFINE: %{pairs} = \
; DEFINE:   0,0 1,0 2,1 3,1 4,2 5,2 6,3 7,3
; RUN: %each_unit %s -- %{pairs} | FileCheck %s --match-full-lines

define void @test(i64 %a, i64 %b) alwaysinline {
entry:
  %a32 = trunc i64 %a to i32
  %b32 = trunc i64 %b to i32
  %enter = trunc i32 %a32 to i1
  %before = trunc i32 %b32 to i1
  br i1 %enter, label %then, label %join

then:
  call void asm sideeffect "", ""()
  %compare = icmp ugt i32 %b32, 1
  %logic = xor i1 %compare, %before
  %tripled = mul i32 %b32, 3
  br label %join

join:
  %general = phi i1 [ %before, %entry ], [ %logic, %then ]
  %compared = phi i1 [ %before, %entry ], [ %compare, %then ]
  %now_true = phi i1 [ %before, %entry ], [ true, %then ]
  %now_false = phi i1 [ %before, %entry ], [ false, %then ]
  %was_true = phi i1 [ true, %entry ], [ %logic, %then ]
  %was_false = phi i1 [ false, %entry ], [ %logic, %then ]
  %value = phi i32 [ %b32, %entry ], [ %tripled, %then ]
  %partial = phi i32 [ poison, %entry ], [ %tripled, %then ]
  %general_bit = zext i1 %general to i32
  call void (...) @show(i32 %general_bit)
  ; CHECK: general_bit: 0 0 1 1 0 1 1 0
  %compared_bit = zext i1 %compared to i32
  call void (...) @show(i32 %compared_bit)
  ; CHECK: compared_bit: 0 0 1 0 0 1 1 1
  %now_true_bit = zext i1 %now_true to i32
  call void (...) @show(i32 %now_true_bit)
  ; CHECK: now_true_bit: 0 1 1 1 0 1 1 1
  %now_false_bit = zext i1 %now_false to i32
  call void (...) @show(i32 %now_false_bit)
  ; CHECK: now_false_bit: 0 0 1 0 0 0 1 0
  %was_true_bit = zext i1 %was_true to i32
  call void (...) @show(i32 %was_true_bit)
  ; CHECK: was_true_bit: 1 0 1 1 1 1 1 0
  %was_false_bit = zext i1 %was_false to i32
  call void (...) @show(i32 %was_false_bit)
  ; CHECK: was_false_bit: 0 0 0 1 0 1 0 0
  %joined = add i32 %value, 1
  call void (...) @show(i32 %joined)
  ; CHECK: joined: 1 1 2 4 3 7 4 a
  %defined = select i1 %enter, i32 %partial, i32 100
  call void (...) @show(i32 %defined)
  ; CHECK: defined: 64 0 64 3 64 6 64 9
  br label %loop

  ; a + 1 turns.
loop:
  %i = phi i32 [ 0, %join ], [ %next, %loop ]
  %wide = phi i64 [ %b, %join ], [ %wide_next, %loop ]
  %toggle = phi i1 [ %before, %join ], [ %toggled, %loop ]
  call void asm sideeffect "", ""()
  %next = add i32 %i, 1
  %wide_next = add i64 %wide, 2147483648
  %toggled = xor i1 %toggle, true
  %matches = icmp eq i32 %i, %b32
  %done = icmp ugt i32 %next, %a32
  br i1 %done, label %after, label %loop

after:
  %turns = add i32 %next, %i
  call void (...) @show(i32 %turns)
  ; CHECK: turns: 1 3 5 7 9 b d f
  %sum = xor i64 %wide_next, 1
  call void (...) @show(i64 %sum)
  ; CHECK: sum: 80000001 100000001 180000000 200000000 280000003 300000003 380000002 400000002
  %last_toggle = zext i1 %toggle to i32
  call void (...) @show(i32 %last_toggle)
  ; CHECK: last_toggle: 0 1 1 0 0 1 1 0
  %last_match = zext i1 %matches to i32
  call void (...) @show(i32 %last_match)
  ; CHECK: last_match: 1 0 0 0 0 0 0 0
  br label %outer

  ; Values of an inner loop leave both: a + 1 turns of b + 1 turns.
outer:
  %j = phi i32 [ 0, %after ], [ %j_next, %latch ]
  br label %inner

inner:
  %k = phi i32 [ 0, %outer ], [ %k_next, %inner ]
  call void asm sideeffect "", ""()
  %k_next = add i32 %k, 1
  %both = add i32 %j, %k_next
  %odd = trunc i32 %both to i1
  %inner_done = icmp ugt i32 %k_next, %b32
  br i1 %inner_done, label %latch, label %inner

latch:
  %j_next = add i32 %j, 1
  %outer_done = icmp ugt i32 %j_next, %a32
  br i1 %outer_done, label %exit, label %outer

exit:
  %nested = select i1 %odd, i32 %both, i32 -1
  call void (...) @show(i32 %nested)
  ; CHECK: nested: 1 ffffffff ffffffff 5 7 ffffffff ffffffff b
  ret void
}

declare void @show(...)
