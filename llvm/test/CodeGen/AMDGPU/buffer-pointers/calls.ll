; RUN: %with_common
; RUN: %run_one i32[]=10,11,12,13,14,15,16,17 i32=1 | FileCheck %s

define internal nonnull align 4 ptr addrspace(7) @step(ptr addrspace(7) noundef nonnull align 4 %p) noinline {
  %next = getelementptr i32, ptr addrspace(7) %p, i32 1
  ret ptr addrspace(7) %next
}

define internal ptr addrspace(7) @forward(ptr addrspace(7) %p) noinline {
  %next = musttail call ptr addrspace(7) @step(ptr addrspace(7) %p)
  ret ptr addrspace(7) %next
}

define internal { i32, ptr addrspace(9) } @swap({ ptr addrspace(9), i32 } %pair) noinline {
  %p = extractvalue { ptr addrspace(9), i32 } %pair, 0
  %n = extractvalue { ptr addrspace(9), i32 } %pair, 1
  %half = insertvalue { i32, ptr addrspace(9) } poison, i32 %n, 0
  %whole = insertvalue { i32, ptr addrspace(9) } %half, ptr addrspace(9) %p, 1
  ret { i32, ptr addrspace(9) } %whole
}

define internal i32 @variadic(i32 %n, ...) noinline {
  %slot = alloca ptr, addrspace(5)
  %list = addrspacecast ptr addrspace(5) %slot to ptr
  call void @llvm.va_start(ptr %list)
  %p = va_arg ptr %list, ptr addrspace(7)
  %q = va_arg ptr %list, ptr addrspace(9)
  %a = load i32, ptr addrspace(7) %p
  %b = load i32, ptr addrspace(9) %q
  %sum = add i32 %a, %b
  ret i32 %sum
}

define internal i32 @by.value(ptr addrspace(7) byval([2 x i32]) %copy) noinline {
  %second = getelementptr i32, ptr addrspace(7) %copy, i32 1
  store i32 0, ptr addrspace(7) %copy
  %value = load i32, ptr addrspace(7) %second
  ret i32 %value
}

define internal void @write(ptr addrspace(7) %p) noinline memory(argmem: write) {
  store i32 99, ptr addrspace(7) %p
  ret void
}

; CHECK: arg0: {{[0-9]+}}
define amdgpu_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %data, i32 %one) {
  %p = call ptr addrspace(7) @buffer(ptr addrspace(1) %data, i64 16)
  %record = call ptr addrspace(9) @strided(ptr addrspace(1) %data, i16 8, i64 4, i32 3)

  ; CHECK-SAME: {{^}} 12
  %yes = trunc i32 %one to i1
  %callee = select i1 %yes, ptr @forward, ptr null
  %p1 = call nonnull align 4 ptr addrspace(7) @step(ptr addrspace(7) noundef nonnull align 4 %p)
  %p2 = call ptr addrspace(7) %callee(ptr addrspace(7) %p1)
  %third = load i32, ptr addrspace(7) %p2
  call void @put(ptr addrspace(1) %out, i32 %third)

  ; CHECK-SAME: {{^}} 16
  %pair = insertvalue { ptr addrspace(9), i32 } zeroinitializer, ptr addrspace(9) %record, 0
  %swapped = call { i32, ptr addrspace(9) } @swap({ ptr addrspace(9), i32 } %pair)
  %returned = extractvalue { i32, ptr addrspace(9) } %swapped, 1
  %member = load i32, ptr addrspace(9) %returned
  call void @put(ptr addrspace(1) %out, i32 %member)

  ; CHECK-SAME: {{^}} 27
  %sum = call i32 (i32, ...) @variadic(i32 2, ptr addrspace(7) %p1, ptr addrspace(9) %record)
  call void @put(ptr addrspace(1) %out, i32 %sum)

  ; The callee has a copy.
  ; CHECK-SAME: {{^}} 11 10
  %copied = call i32 @by.value(ptr addrspace(7) byval([2 x i32]) %p)
  call void @put(ptr addrspace(1) %out, i32 %copied)
  %kept = load i32, ptr addrspace(7) %p
  call void @put(ptr addrspace(1) %out, i32 %kept)

  ; A call that wrote only through its argument still writes.
  ; CHECK-SAME: {{^}} 99
  call void @write(ptr addrspace(7) %p) memory(argmem: write)
  %written = load i32, ptr addrspace(1) %data
  call void @put(ptr addrspace(1) %out, i32 %written)
  ret void
}
