#pragma once

#include <hip/hip_runtime.h>

constexpr int BlockSize = 64;

// Adds the values to *total.
extern "C" __global__ void sum(const int *values, int count, int *total);
