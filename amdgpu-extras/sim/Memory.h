//===- Memory.h - The device's global memory ------------------------------===//

#ifndef AMDGPU_SIM_MEMORY_H
#define AMDGPU_SIM_MEMORY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include <memory>
#include <string>
#include <vector>

namespace llvm::sim {

struct AddressRange {
  uint64_t Begin = 0;
  uint64_t Size = 0;

  bool contains(uint64_t Address, uint64_t Bytes = 1) const {
    return Address - Begin < Size && Bytes <= Size - (Address - Begin);
  }
};

struct Allocation {
  std::string Name;
  uint64_t Base = 0;
  std::vector<uint8_t> Bytes;
  SmallVector<AddressRange, 1> Writable;

  bool isWritable(uint64_t Address, uint64_t Size) const;
};

/// Allocations lie gigabytes apart, so a stray access cannot land in another.
class Memory {
public:
  static constexpr uint64_t MaxAllocationSize = uint64_t(1) << 32;

  enum class Access : uint8_t { ReadOnly, ReadWrite };

  /// Returns the address of a new allocation that holds \p Bytes. It starts
  /// \p Alignment bytes below a multiple of 2^32, which exposes lost carries.
  Expected<uint64_t> allocate(const Twine &Name, std::vector<uint8_t> Bytes,
                              Access Mode, uint64_t Alignment = 256);
  void release(uint64_t Base);

  /// The allocation that \p Address is in or near, if any.
  Allocation *nearest(uint64_t Address) {
    uint64_t Slot = (Address >> SlotBits) - FirstSlot;
    return Slot < Slots.size() ? Slots[Slot].get() : nullptr;
  }

private:
  static constexpr unsigned SlotBits = 34;
  static constexpr uint64_t FirstSlot = 64;
  static constexpr uint64_t SlotLimit = uint64_t(1) << (47 - SlotBits);

  std::vector<std::unique_ptr<Allocation>> Slots;
};

} // namespace llvm::sim

#endif // AMDGPU_SIM_MEMORY_H
