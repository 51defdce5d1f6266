//===- BufferFormat.h - The element formats of typed buffers --------------===//

#ifndef AMDGPU_SIM_BUFFERFORMAT_H
#define AMDGPU_SIM_BUFFERFORMAT_H

#include "Processor.h"
#include <optional>

namespace llvm::sim {

/// A format whose components all have 8, 16 or 32 bits.
struct BufferFormat {
  enum KindType : uint8_t { UNorm, SNorm, UScaled, SScaled, UInt, SInt, Float };

  KindType Kind = UInt;
  unsigned Components = 0;
  unsigned Bits = 0;

  static std::optional<BufferFormat> decode(Generation Gen, unsigned Format);

  unsigned size() const { return Components * Bits / 8; }

  /// The register value that stands for 1.
  uint32_t one() const;
  uint32_t toRegister(uint32_t Stored) const;
  uint32_t toStored(uint32_t Register) const;
};

} // namespace llvm::sim

#endif // AMDGPU_SIM_BUFFERFORMAT_H
