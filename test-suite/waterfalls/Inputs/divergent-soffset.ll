; out[t] = a[t + 64 * keys[t]], with the key part passed as soffset.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @divergent_soffset(
    ptr addrspace(1) %a,
    ptr addrspace(1) noalias readonly %keys,
    ptr addrspace(1) noalias %out,
    i32 %flags) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %key.ptr = getelementptr inbounds i32, ptr addrspace(1) %keys, i32 %tid
  %key = load i32, ptr addrspace(1) %key.ptr
  %out.ptr = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %tid
  %rsrc = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %a, i16 0, i64 65536, i32 %flags)
  %voffset = shl i32 %tid, 2
  %soffset = shl i32 %key, 8
  %v = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %rsrc, i32 %voffset, i32 %soffset, i32 0)
  store i32 %v, ptr addrspace(1) %out.ptr
  ret void
}
