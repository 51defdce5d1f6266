//===- Processor.h - What differs between processors ----------------------===//

#ifndef AMDGPU_SIM_PROCESSOR_H
#define AMDGPU_SIM_PROCESSOR_H

#include <cstdint>

namespace llvm::sim {

enum class Generation : uint8_t { GFX9, GFX11, GFX12 };

constexpr unsigned MaxLanes = 64;

/// One bit for each lane of a wave.
using LaneMask = uint64_t;

/// Flat addresses with one of these in their upper half denote LDS or scratch.
constexpr uint32_t SharedAperture = 0x10000;
constexpr uint32_t PrivateAperture = 0x20000;

/// What registers, LDS and scratch hold at launch. It is not zero, so that code
/// that reads them first gives visibly wrong results.
constexpr uint8_t UninitializedByte = 0xcd;

} // namespace llvm::sim

#endif // AMDGPU_SIM_PROCESSOR_H
