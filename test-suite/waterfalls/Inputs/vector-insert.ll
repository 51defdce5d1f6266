; rows[t][keys[t] & 31] = t, with the row of 32 held in registers.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @vector_insert(
    ptr addrspace(1) noalias %rows,
    ptr addrspace(1) noalias readonly %keys) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %key.ptr = getelementptr inbounds i32, ptr addrspace(1) %keys, i32 %tid
  %key = load i32, ptr addrspace(1) %key.ptr
  %row.ptr = getelementptr inbounds <32 x i32>, ptr addrspace(1) %rows, i32 %tid
  %row = load volatile <32 x i32>, ptr addrspace(1) %row.ptr, align 16
  %index = and i32 %key, 31
  %new = insertelement <32 x i32> %row, i32 %tid, i32 %index
  store volatile <32 x i32> %new, ptr addrspace(1) %row.ptr, align 16
  ret void
}
