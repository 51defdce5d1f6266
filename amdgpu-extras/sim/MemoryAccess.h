//===- MemoryAccess.h - Checked reads and writes --------------------------===//

#ifndef AMDGPU_SIM_MEMORYACCESS_H
#define AMDGPU_SIM_MEMORYACCESS_H

#include "Wave.h"

namespace llvm::sim {

enum class Space : uint8_t {
  Global,
  LDS,
  Scratch,
  /// Rejected by a buffer's bounds check: reads give 0 and writes vanish.
  OutOfBounds
};

struct Location {
  Space Where;
  uint64_t Address;
};

// An access outside its allocation makes the wave fault. \p Lane is absent for
// a scalar access.

void readMemory(Wave &W, Location At, void *Into, unsigned Size,
                std::optional<unsigned> Lane);

/// The bytes to write, or null if there are none.
uint8_t *locateForWrite(Wave &W, Location At, unsigned Size,
                        std::optional<unsigned> Lane);

} // namespace llvm::sim

#endif // AMDGPU_SIM_MEMORYACCESS_H
