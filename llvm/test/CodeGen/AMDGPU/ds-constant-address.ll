; RUN: %llc -mcpu=gfx1100 -amdgpu-atomic-optimizer-strategy=None < %s | FileCheck %s

; CHECK: v_{{.*}}mov_b32{{(_e32)?}} [[ZERO:v[0-9]+]], 0{{$| }}
; CHECK: ds_load_2addr_b32 {{.*}}, [[ZERO]] offset0:16 offset1:18
; CHECK: ds_add_u32 [[ZERO]], {{.*}} offset:65532
; CHECK: ds_store_b32 v{{[0-9]+}}, v{{[0-9]+$}}
define void @constant_addresses() {
  %a = load i32, ptr addrspace(3) inttoptr (i32 64 to ptr addrspace(3))
  %b = load i32, ptr addrspace(3) inttoptr (i32 72 to ptr addrspace(3))
  %old = atomicrmw add ptr addrspace(3) inttoptr (i32 65532 to ptr addrspace(3)), i32 %a monotonic
  store volatile i32 %b, ptr addrspace(3) inttoptr (i32 65536 to ptr addrspace(3))
  ret void
}
