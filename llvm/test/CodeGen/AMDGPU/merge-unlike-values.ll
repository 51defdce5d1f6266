; RUN: %run %s -- --grid 1 --block 1 'u8[]=1,2' 'u16[]=259,260' 'u8[8]' | FileCheck %s
; RUN: %llc -mcpu=gfx1100 -O0 -stop-after=legalizer %s -o - | FileCheck %s --check-prefix=MIR

; The loaded bytes come from an s16, and the truncated ones from a <2 x s8>.
; CHECK: arg2: 1 2 3 4 3 4 1 2
; MIR-LABEL: name: join
; MIR-NOT: (<2 x s8>)
; MIR: S_ENDPGM
define amdgpu_kernel void @join(ptr addrspace(1) %bytes, ptr addrspace(1) %halves, ptr addrspace(1) %out) {
  %loaded = load <2 x i8>, ptr addrspace(1) %bytes
  %wide = load <2 x i16>, ptr addrspace(1) %halves
  %truncated = trunc <2 x i16> %wide to <2 x i8>
  %forward = shufflevector <2 x i8> %loaded, <2 x i8> %truncated, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  store volatile <4 x i8> %forward, ptr addrspace(1) %out
  %backward = shufflevector <2 x i8> %truncated, <2 x i8> %loaded, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %second = getelementptr i8, ptr addrspace(1) %out, i64 4
  store volatile <4 x i8> %backward, ptr addrspace(1) %second
  ret void
}
