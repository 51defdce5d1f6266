; out[t] = sum over j < 2 of (keys[t] odd ? a : b)[t + 64 * j], through a phi.
; Odd keys first clear a[t + 128].
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @phi_two(
    ptr addrspace(1) %a,
    ptr addrspace(1) %b,
    ptr addrspace(1) noalias readonly %keys,
    ptr addrspace(1) noalias %out,
    i32 %flags) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %key.ptr = getelementptr inbounds i32, ptr addrspace(1) %keys, i32 %tid
  %key = load i32, ptr addrspace(1) %key.ptr
  %out.ptr = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %tid
  %buf.a = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc.p7.p1(ptr addrspace(1) %a, i16 0, i64 65536, i32 %flags)
  %buf.b = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc.p7.p1(ptr addrspace(1) %b, i16 0, i64 65536, i32 %flags)
  %low = and i32 %key, 1
  %odd = icmp ne i32 %low, 0
  br i1 %odd, label %then, label %join

then:
  %index = add nuw i32 %tid, 128
  %mark = getelementptr inbounds nuw i32, ptr addrspace(7) %buf.a, i32 %index
  store i32 0, ptr addrspace(7) %mark
  br label %join

join:
  %buf = phi ptr addrspace(7) [ %buf.a, %then ], [ %buf.b, %entry ]
  %p0 = getelementptr inbounds nuw i32, ptr addrspace(7) %buf, i32 %tid
  %s0 = load i32, ptr addrspace(7) %p0
  %p1 = getelementptr inbounds nuw i8, ptr addrspace(7) %p0, i32 256
  %v1 = load i32, ptr addrspace(7) %p1
  %s1 = add i32 %s0, %v1
  store i32 %s1, ptr addrspace(1) %out.ptr
  ret void
}
