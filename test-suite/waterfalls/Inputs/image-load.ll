; One texel load from a per-lane image.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @image_load(
    ptr addrspace(1) noalias readonly %table,
    ptr addrspace(1) noalias readonly %keys,
    ptr addrspace(1) noalias %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %key.ptr = getelementptr inbounds i32, ptr addrspace(1) %keys, i32 %tid
  %key = load i32, ptr addrspace(1) %key.ptr
  %out.ptr = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %tid
  %slot = getelementptr inbounds <8 x i32>, ptr addrspace(1) %table, i32 %key
  %image = load <8 x i32>, ptr addrspace(1) %slot, align 32, !invariant.load !0
  %v = call float @llvm.amdgcn.image.load.2d.f32.i32.v8i32(i32 1, i32 %tid, i32 %tid, <8 x i32> %image, i32 0, i32 0)
  store float %v, ptr addrspace(1) %out.ptr
  ret void
}

!0 = !{}
