; out[t] = rows[t][keys[t] & 31], with the row of 32 held in registers.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @vector_extract(
    ptr addrspace(1) noalias %rows,
    ptr addrspace(1) noalias readonly %keys,
    ptr addrspace(1) noalias %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %key.ptr = getelementptr inbounds i32, ptr addrspace(1) %keys, i32 %tid
  %key = load i32, ptr addrspace(1) %key.ptr
  %out.ptr = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %tid
  %row.ptr = getelementptr inbounds <32 x i32>, ptr addrspace(1) %rows, i32 %tid
  %row = load volatile <32 x i32>, ptr addrspace(1) %row.ptr, align 16
  %index = and i32 %key, 31
  %v = extractelement <32 x i32> %row, i32 %index
  store i32 %v, ptr addrspace(1) %out.ptr
  ret void
}
