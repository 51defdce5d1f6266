; out[t] = table[keys[t]][n] + table[keys[t]][16], through s.buffer.load.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @divergent_s_buffer_load(
    ptr addrspace(1) noalias readonly %table,
    ptr addrspace(1) noalias readonly %keys,
    ptr addrspace(1) noalias %out,
    i32 %n) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %key.ptr = getelementptr inbounds i32, ptr addrspace(1) %keys, i32 %tid
  %key = load i32, ptr addrspace(1) %key.ptr
  %out.ptr = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %tid
  %slot = getelementptr inbounds <4 x i32>, ptr addrspace(1) %table, i32 %key
  %rsrc = load <4 x i32>, ptr addrspace(1) %slot, align 16, !invariant.load !0
  %offset = shl i32 %n, 2
  %x = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %rsrc, i32 %offset, i32 0)
  %y = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %rsrc, i32 64, i32 0)
  %v = add i32 %x, %y
  store i32 %v, ptr addrspace(1) %out.ptr
  ret void
}

!0 = !{}
