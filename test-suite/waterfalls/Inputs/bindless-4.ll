; out[t] = sum over j < 4 of table[keys[t]][t + 64 * j].
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @bindless_4(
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
  %p0 = getelementptr inbounds nuw i32, ptr addrspace(7) %buf, i32 %tid
  %s0 = load i32, ptr addrspace(7) %p0
  %p1 = getelementptr inbounds nuw i8, ptr addrspace(7) %p0, i32 256
  %v1 = load i32, ptr addrspace(7) %p1
  %s1 = add i32 %s0, %v1
  %p2 = getelementptr inbounds nuw i8, ptr addrspace(7) %p0, i32 512
  %v2 = load i32, ptr addrspace(7) %p2
  %s2 = add i32 %s1, %v2
  %p3 = getelementptr inbounds nuw i8, ptr addrspace(7) %p0, i32 768
  %v3 = load i32, ptr addrspace(7) %p3
  %s3 = add i32 %s2, %v3
  store i32 %s3, ptr addrspace(1) %out.ptr
  ret void
}

!0 = !{}
