; Copies 64 bytes at offset 64 * t from table[keys[t]] to table[keys[t] + n].
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @memcpy_divergent(
    ptr addrspace(1) noalias readonly %table,
    ptr addrspace(1) noalias readonly %keys,
    i32 %n) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %key.ptr = getelementptr inbounds i32, ptr addrspace(1) %keys, i32 %tid
  %key = load i32, ptr addrspace(1) %key.ptr
  %slot.src = getelementptr inbounds ptr addrspace(8), ptr addrspace(1) %table, i32 %key
  %rsrc.src = load ptr addrspace(8), ptr addrspace(1) %slot.src, align 16, !invariant.load !0
  %buf.src = addrspacecast ptr addrspace(8) %rsrc.src to ptr addrspace(7)
  %key.dst = add i32 %key, %n
  %slot.dst = getelementptr inbounds ptr addrspace(8), ptr addrspace(1) %table, i32 %key.dst
  %rsrc.dst = load ptr addrspace(8), ptr addrspace(1) %slot.dst, align 16, !invariant.load !0
  %buf.dst = addrspacecast ptr addrspace(8) %rsrc.dst to ptr addrspace(7)
  %src = getelementptr inbounds nuw [64 x i8], ptr addrspace(7) %buf.src, i32 %tid
  %dst = getelementptr inbounds nuw [64 x i8], ptr addrspace(7) %buf.dst, i32 %tid
  call void @llvm.memcpy.p7.p7.i32(ptr addrspace(7) align 16 %dst, ptr addrspace(7) align 16 %src, i32 64, i1 false)
  ret void
}

!0 = !{}
