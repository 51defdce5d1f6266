; out[t] = sum over i < n of table[keys[t]][t + 64 * i], n >= 1.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @invariant_loop(
    ptr addrspace(1) noalias readonly %table,
    ptr addrspace(1) noalias readonly %keys,
    ptr addrspace(1) noalias %out,
    i32 %n) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %key.ptr = getelementptr inbounds i32, ptr addrspace(1) %keys, i32 %tid
  %key = load i32, ptr addrspace(1) %key.ptr
  %out.ptr = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %tid
  %slot = getelementptr inbounds ptr addrspace(8), ptr addrspace(1) %table, i32 %key
  %rsrc = load ptr addrspace(8), ptr addrspace(1) %slot, align 16, !invariant.load !0
  %buf = addrspacecast ptr addrspace(8) %rsrc to ptr addrspace(7)
  %first = getelementptr inbounds nuw i32, ptr addrspace(7) %buf, i32 %tid
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %p = phi ptr addrspace(7) [ %first, %entry ], [ %p.next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %loop ]
  %v = load i32, ptr addrspace(7) %p
  %sum.next = add i32 %sum, %v
  %p.next = getelementptr inbounds nuw i32, ptr addrspace(7) %p, i32 64
  %i.next = add nuw i32 %i, 1
  %more = icmp ult i32 %i.next, %n
  br i1 %more, label %loop, label %exit

exit:
  store i32 %sum.next, ptr addrspace(1) %out.ptr
  ret void
}

!0 = !{}
