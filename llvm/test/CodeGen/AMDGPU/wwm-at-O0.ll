; Live intervals are computed once, and whole-wave values still get their own registers.
; RUN: %llc -mcpu=gfx1100 -O0 -debug-pass=Structure -o /dev/null %s 2>&1 \
; RUN:   | grep 'Live Interval Analysis' | count 1
; RUN: %llc -mcpu=gfx1100 -O0 -stop-after=amdgpu-reserve-wwm-regs -o - %s | FileCheck %s

; CHECK-LABEL: name: whole_wave
; CHECK: wwmReservedRegs:
; CHECK: ENTER_STRICT_WWM
; CHECK: $vgpr{{[0-9]+}} = V_ADD_U32
; CHECK: EXIT_STRICT_WWM
define i32 @whole_wave(i32 %x) {
  %filled = call i32 @llvm.amdgcn.set.inactive(i32 %x, i32 0)
  %sum = add i32 %filled, %filled
  %result = call i32 @llvm.amdgcn.strict.wwm(i32 %sum)
  ret i32 %result
}
