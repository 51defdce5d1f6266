; RUN: %llc -mcpu=gfx1100 -stop-after=amdgpu-split-vector-phis < %s | FileCheck %s

; CHECK-LABEL: @elements
; CHECK: end:
; CHECK-NEXT: [[X:%[0-9]+]] = phi i8 [ %x, %write ], [ 0, %entry ]
; CHECK-NEXT: add i8 [[X]], 0
define i8 @elements(i1 %c, i8 %x) {
entry:
  br i1 %c, label %write, label %end
write:
  %written = insertelement <8 x i8> zeroinitializer, i8 %x, i32 5
  br label %end
end:
  %array = phi <8 x i8> [ %written, %write ], [ zeroinitializer, %entry ]
  %a = extractelement <8 x i8> %array, i32 5
  %b = extractelement <8 x i8> %array, i32 6
  %r = add i8 %a, %b
  ret i8 %r
}

; CHECK-LABEL: @whole
; CHECK: phi <8 x i8>
define i8 @whole(i1 %c, i8 %x, i32 %i) {
entry:
  br i1 %c, label %write, label %end
write:
  %written = insertelement <8 x i8> zeroinitializer, i8 %x, i32 5
  br label %end
end:
  %array = phi <8 x i8> [ %written, %write ], [ zeroinitializer, %entry ]
  %r = extractelement <8 x i8> %array, i32 %i
  ret i8 %r
}
