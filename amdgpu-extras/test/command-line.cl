// RUN: rm -rf %t && mkdir -p %t/"with space" && cd %t/"with space"
// RUN: %compile_cl -mcpu=gfx1100 %s -o "a b.hsaco"
// DEFINE: %{sim} = amdgpu-sim "a b.hsaco" --grid 1 --block 1

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// RUN: printf 'AB' > "two bytes"
// RUN: %{sim} --kernel values f64[7] i8=-3 u64=5000000000 f16=0.5 f32=1,2,3,4 "u8[]=@two bytes" \
// RUN:   null i16[3]=-1 | FileCheck %s --check-prefix=VALUES --match-full-lines
// VALUES:      arg0: -3 5000000000 0.5 3 66 1 -1
// VALUES-NEXT: arg5: 65 66
// VALUES-NEXT: arg7: -1 0 0
kernel void values(global double *out, char c, ulong l, half h, float4 v,
                   global uchar *file, global int *none, global short *s) {
  out[0] = c, out[1] = l, out[2] = h, out[3] = v.z;
  out[4] = file[1], out[5] = !none, out[6] = s[0];
}

// RUN: %{sim} --kernel twice --kernel next --kernel twice --stats s.json --hex i32[]=3 \
// RUN:   | FileCheck %s --check-prefix=ORDER
// ORDER: arg0: 0x0000000e
kernel void twice(global int *x) { *x *= 2; }
kernel void next(global int *x) { *x += 1; }

// Two scalar loads, the shift, two moves issued as one, the store and the end.
// RUN: FileCheck %s --check-prefix=STATS < s.json
// STATS:      "name": "twice",
// STATS-NEXT: "instructions": 6,
// STATS-NEXT: "waves": 1,
// STATS-DAG:  "smem": 2,
// STATS-DAG:  "global": 1,
// STATS:      "name": "next",
// STATS:      "name": "twice",

// RUN: %{sim} --kernel twice --trace i32[]=21 2>&1 | FileCheck %s --check-prefix=TRACE
// TRACE:      (0,0,0) wave 0 0x{{[0-9a-f]+}}: s_lshl_b32 [[REG:s[0-9]+]],
// TRACE-NEXT:     [[REG]] = 2a
// TRACE:      s_endpgm
// TRACE-NEXT: arg0: 42
