//===- Memory.cpp - The device's global memory ----------------------------===//

#include "Memory.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::sim;

bool Allocation::isWritable(uint64_t Address, uint64_t Size) const {
  return any_of(Writable, [&](const AddressRange &Range) {
    return Range.contains(Address, Size);
  });
}

Expected<uint64_t> Memory::allocate(const Twine &Name,
                                    std::vector<uint8_t> Bytes, Access Mode,
                                    uint64_t Alignment) {
  if (Bytes.size() > MaxAllocationSize)
    return createStringError(Name + " is larger than 4 GiB");
  size_t Slot = find(Slots, nullptr) - Slots.begin();
  if (FirstSlot + Slot == SlotLimit)
    return createStringError("too many allocations");
  if (Slot == Slots.size())
    Slots.emplace_back();

  Slots[Slot] = std::make_unique<Allocation>();
  Allocation &New = *Slots[Slot];
  New.Name = Name.str();
  New.Base = ((FirstSlot + Slot) << SlotBits) + (uint64_t(1) << 33) - Alignment;
  New.Bytes = std::move(Bytes);
  if (Mode == Access::ReadWrite)
    New.Writable.push_back({New.Base, New.Bytes.size()});
  return New.Base;
}

void Memory::release(uint64_t Base) {
  Slots[(Base >> SlotBits) - FirstSlot].reset();
}
