
define internal void @put(ptr addrspace(1) %out, i32 %value) alwaysinline {
  %count = load volatile i32, ptr addrspace(1) %out
  %next = add i32 %count, 1
  store volatile i32 %next, ptr addrspace(1) %out
  %place = getelementptr i32, ptr addrspace(1) %out, i32 %next
  store volatile i32 %value, ptr addrspace(1) %place
  ret void
}

define internal void @put.flag(ptr addrspace(1) %out, i1 %flag) alwaysinline {
  %value = zext i1 %flag to i32
  call void @put(ptr addrspace(1) %out, i32 %value)
  ret void
}

define internal void @put.words(ptr addrspace(1) %out, ptr addrspace(1) %words, i32 %count) alwaysinline {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %place = getelementptr i32, ptr addrspace(1) %words, i32 %i
  %word = load volatile i32, ptr addrspace(1) %place
  call void @put(ptr addrspace(1) %out, i32 %word)
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %count
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The last words, 0x30027000 and 0x10027000, suit all processors.
define internal ptr addrspace(7) @buffer(ptr addrspace(1) %base, i64 %bytes) alwaysinline {
  %p = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %base, i16 0, i64 %bytes, i32 805466112)
  ret ptr addrspace(7) %p
}

define internal ptr addrspace(9) @strided(ptr addrspace(1) %base, i16 %stride, i64 %count, i32 %index) alwaysinline {
  %first = call ptr addrspace(9) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %base, i16 %stride, i64 %count, i32 268595200)
  %bits = ptrtoint ptr addrspace(9) %first to i192
  %wide = zext i32 %index to i192
  %field = shl i192 %wide, 32
  %both = or i192 %bits, %field
  %p = inttoptr i192 %both to ptr addrspace(9)
  ret ptr addrspace(9) %p
}
