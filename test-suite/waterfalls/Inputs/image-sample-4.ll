; Four samples with a per-lane image and sampler.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @image_sample_4(
    ptr addrspace(1) noalias readonly %table,
    ptr addrspace(1) noalias readonly %keys,
    ptr addrspace(1) noalias %out,
    ptr addrspace(1) noalias readonly %samplers) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %key.ptr = getelementptr inbounds i32, ptr addrspace(1) %keys, i32 %tid
  %key = load i32, ptr addrspace(1) %key.ptr
  %out.ptr = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %tid
  %slot = getelementptr inbounds <8 x i32>, ptr addrspace(1) %table, i32 %key
  %image = load <8 x i32>, ptr addrspace(1) %slot, align 32, !invariant.load !0
  %sampler.slot = getelementptr inbounds <4 x i32>, ptr addrspace(1) %samplers, i32 %key
  %sampler = load <4 x i32>, ptr addrspace(1) %sampler.slot, align 16, !invariant.load !0
  %u = uitofp i32 %tid to float
  %t0 = call float @llvm.amdgcn.image.sample.lz.2d.f32.f32.v8i32.v4i32(i32 1, float %u, float 0.0, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %t1 = call float @llvm.amdgcn.image.sample.lz.2d.f32.f32.v8i32.v4i32(i32 1, float %u, float 0.5, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %t2 = call float @llvm.amdgcn.image.sample.lz.2d.f32.f32.v8i32.v4i32(i32 1, float %u, float 1.0, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %t3 = call float @llvm.amdgcn.image.sample.lz.2d.f32.f32.v8i32.v4i32(i32 1, float %u, float 2.0, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %a = fadd float %t0, %t1
  %b = fadd float %t2, %t3
  %v = fadd float %a, %b
  store float %v, ptr addrspace(1) %out.ptr
  ret void
}

!0 = !{}
