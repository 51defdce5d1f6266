"""Seeded AMDGPU kernels, checked against the same program run on the host."""
