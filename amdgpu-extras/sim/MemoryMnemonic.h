//===- MemoryMnemonic.h - What a memory instruction's name says -----------===//

#ifndef AMDGPU_SIM_MEMORYMNEMONIC_H
#define AMDGPU_SIM_MEMORYMNEMONIC_H

#include "Operation.h"
#include <optional>

namespace llvm::sim {

struct MemoryMnemonic {
  enum KindType : uint8_t { Load, Store, Atomic };

  KindType Kind = Load;
  /// Bytes in memory, for each address.
  unsigned Size = 0;
  bool SignExtends = false;
  /// Whether the data is one half of a register, and which.
  bool IsD16 = false;
  bool IsHigh = false;
  /// For LDS instructions with two addresses, the unit of their offsets.
  unsigned PairStride = 0;
  /// Whether the address is the lane's number times four.
  bool AddsLane = false;
  bool LoadsToLDS = false;
  const Operation *AtomicOp = nullptr;
  /// Whether a compare-and-swap takes the value to compare first.
  bool ComparesFirst = false;

  /// Parses the name after its prefix: "load_dwordx2", "add_rtn_u32".
  static std::optional<MemoryMnemonic> parse(StringRef Name);

  /// Widens the Size bytes that a load put at the start of \p Dword.
  uint32_t extend(uint32_t Dword) const;
};

} // namespace llvm::sim

#endif // AMDGPU_SIM_MEMORYMNEMONIC_H
