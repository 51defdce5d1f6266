; RUN: not llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=gfx90a -tailcallopt -filetype=null < %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=warning

; The ABI cannot guarantee a tail call.

; CHECK: error: {{.*}}a required tail call to step is not supported on gfx90a
declare hidden fastcc i32 @step(i32)
define fastcc i32 @again(i32 %x) {
  %y = add i32 %x, 3
  %r = tail call fastcc i32 @step(i32 %y)
  ret i32 %r
}
