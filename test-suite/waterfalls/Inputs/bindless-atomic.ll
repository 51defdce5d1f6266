; out[t] = atomic fetch-and-add of 1 to table[keys[t]][t].
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @bindless_atomic(
    ptr addrspace(1) noalias readonly %table,
    ptr addrspace(1) noalias readonly %keys,
    ptr addrspace(1) noalias %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %key.ptr = getelementptr inbounds i32, ptr addrspace(1) %keys, i32 %tid
  %key = load i32, ptr addrspace(1) %key.ptr
  %out.ptr = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %tid
  %slot = getelementptr inbounds ptr addrspace(8), ptr addrspace(1) %table, i32 %key
  %rsrc = load ptr addrspace(8), ptr addrspace(1) %slot, align 16, !invariant.load !0
  %buf = addrspacecast ptr addrspace(8) %rsrc to ptr addrspace(7)
  %p = getelementptr inbounds nuw i32, ptr addrspace(7) %buf, i32 %tid
  %v = atomicrmw add ptr addrspace(7) %p, i32 1 syncscope("agent") monotonic
  store i32 %v, ptr addrspace(1) %out.ptr
  ret void
}

!0 = !{}
