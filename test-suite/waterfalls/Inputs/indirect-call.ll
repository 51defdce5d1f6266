; out[t] = handlers[keys[t] & 3](t).
target triple = "amdgcn-amd-amdhsa"

@handlers = internal addrspace(4) constant [4 x ptr] [ptr @do_add, ptr @do_mul, ptr @do_xor, ptr @do_shl]

define internal i32 @do_add(i32 %x) {
  %r = add i32 %x, 7
  ret i32 %r
}

define internal i32 @do_mul(i32 %x) {
  %r = mul i32 %x, 7
  ret i32 %r
}

define internal i32 @do_xor(i32 %x) {
  %r = xor i32 %x, 7
  ret i32 %r
}

define internal i32 @do_shl(i32 %x) {
  %r = shl i32 %x, 7
  ret i32 %r
}

define amdgpu_kernel void @indirect_call(
    ptr addrspace(1) noalias readonly %keys,
    ptr addrspace(1) noalias %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %key.ptr = getelementptr inbounds i32, ptr addrspace(1) %keys, i32 %tid
  %key = load i32, ptr addrspace(1) %key.ptr
  %out.ptr = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %tid
  %index = and i32 %key, 3
  %slot = getelementptr inbounds ptr, ptr addrspace(4) @handlers, i32 %index
  %callee = load ptr, ptr addrspace(4) %slot
  %v = call i32 %callee(i32 %tid)
  store i32 %v, ptr addrspace(1) %out.ptr
  ret void
}
