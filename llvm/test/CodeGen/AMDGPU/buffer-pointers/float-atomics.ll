; RUN: %with_common
; RUN: %run_one f32[]=1,1 u16[]=16256,16256,16256,16256 f16[]=1,1 f64[]=1 | FileCheck %s

define amdgpu_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %floats, ptr addrspace(1) %bfloats, ptr addrspace(1) %halves, ptr addrspace(1) %double) {
  ; CHECK: arg1: 3 0.5
  %f = call ptr addrspace(9) @strided(ptr addrspace(1) %floats, i16 4, i64 2, i32 0)
  %g = call ptr addrspace(9) @strided(ptr addrspace(1) %floats, i16 4, i64 2, i32 1)
  atomicrmw fadd ptr addrspace(9) %f, float 2.0 syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !{}
  atomicrmw fmin ptr addrspace(9) %g, float 0.5 syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !{}

  ; 3.0, 3.0, 3.0 and 2.0.
  ; CHECK: arg2: 16448 16448 16448 16384
  %b = call ptr addrspace(7) @buffer(ptr addrspace(1) %bfloats, i64 8)
  %b2 = getelementptr bfloat, ptr addrspace(7) %b, i32 2
  %b3 = getelementptr bfloat, ptr addrspace(7) %b, i32 3
  atomicrmw fadd ptr addrspace(7) %b, <2 x bfloat> splat (bfloat 2.0) syncscope("agent") monotonic
  atomicrmw fadd ptr addrspace(7) %b2, bfloat 2.0 syncscope("agent") monotonic
  atomicrmw fmax ptr addrspace(7) %b3, bfloat 2.0 syncscope("agent") monotonic

  ; CHECK: arg3: 2 3
  %h = call ptr addrspace(7) @buffer(ptr addrspace(1) %halves, i64 4)
  atomicrmw fadd ptr addrspace(7) %h, <2 x half> <half 1.0, half 2.0> syncscope("agent") monotonic

  ; CHECK: arg4: 4
  %d = call ptr addrspace(7) @buffer(ptr addrspace(1) %double, i64 8)
  atomicrmw fmax ptr addrspace(7) %d, double 4.0 syncscope("agent") monotonic
  ret void
}
