define amdgpu_kernel void @seed0(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %table, i32 %a, i8 %b, i16 %c, i64 %d, i32 %e, float %f, double %g) {
entry:
  %stack = alloca i32, align 4, addrspace(5)
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %twice = mul i32 %item, 2
  %index = add i32 %twice, %group
  %distance = mul i32 %index, 512
  %slice = getelementptr i8, ptr addrspace(1) %out, i32 16384
  %row = getelementptr i8, ptr addrspace(1) %slice, i32 %distance

  %amount = and i32 %item, 31
  %shifted = shl i32 %a, %amount
  %divisor = or i32 %item, 1
  %quotient = udiv i32 %shifted, %divisor
  store i32 %quotient, ptr addrspace(5) %stack, align 4
  %reloaded = load i32, ptr addrspace(5) %stack, align 4

  %number = uitofp i32 %item to float
  %ratio = fdiv float %number, 2.0
  %bits = bitcast float %ratio to i32
  %byte = fptoui float %ratio to i8
  %word = zext i8 %byte to i32

  %lane = and i32 %item, 3
  %first = insertelement <4 x i32> zeroinitializer, i32 %reloaded, i32 %lane
  %second = insertelement <4 x i32> %first, i32 %bits, i32 0
  %third = insertelement <4 x i32> %second, i32 %word, i32 1
  store <4 x i32> %third, ptr addrspace(1) %row, align 16
  ret void
}
