// Loops of arithmetic on values that differ between lanes.

kernel void integer(global uint *out, uint turns) {
  uint id = __builtin_amdgcn_workitem_id_x();
  uint a = id, b = id * 3, c = ~id, d = id << 7;
  for (uint i = 0; i < turns; ++i) {
    a += b ^ (c >> 3);
    b = rotate(b, 7u) * d + i;
    c = a < b ? c - a : c & d;
    d += min(a, c) | 1;
  }
  out[id] = a ^ b ^ c ^ d;
}

kernel void floating(global uint *out, uint turns) {
  uint id = __builtin_amdgcn_workitem_id_x();
  float a = id, b = 0.5f * id, c = 1.0f - id, d = 2.0f;
  for (uint i = 0; i < turns; ++i) {
    a = fma(a, 0.75f, b);
    b = c * 0.125f - d;
    c = fmax(a - c, -8.0f) * 0.25f;
    d = a > b ? d * 0.5f + 1.0f : c + 0.5f;
  }
  out[id] = as_uint(a + b + c + d);
}
