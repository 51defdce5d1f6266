//===- Addressing.h - Where each lane's access goes -----------------------===//

#ifndef AMDGPU_SIM_ADDRESSING_H
#define AMDGPU_SIM_ADDRESSING_H

#include "BufferDescriptor.h"
#include "MemoryAccess.h"
#include "MemoryMnemonic.h"
#include "llvm/ADT/FunctionExtras.h"

namespace llvm::sim {

class MachineInstruction;

/// Only the entries of active lanes mean anything.
using LaneLocations = std::array<Location, MaxLanes>;

/// An access is made in pieces: the two of a paired LDS instruction, the dwords
/// of a buffer load or store, which are checked one by one, or else just one.
struct Addressing {
  static constexpr unsigned MaxPieces = 4;

  unsigned NumPieces = 1;
  unsigned PieceSize = 0;
  unique_function<void(Wave &, unsigned Piece, LaneLocations &) const> Locate;
};

Addressing decodeAddressing(const MachineInstruction &MI,
                            const MemoryMnemonic &Access);

/// The instruction's immediate offset in bytes.
int64_t immediateOffset(const MachineInstruction &MI);

BufferDescriptor readDescriptor(Wave &W, const Operand &Registers);

/// The operands that make up a buffer instruction's addresses.
class BufferOperands {
public:
  explicit BufferOperands(const MachineInstruction &MI);

  BufferDescriptor descriptor(Wave &W) const {
    return readDescriptor(W, Resource);
  }

  /// Locates the \p Size bytes that lie \p Start bytes into each lane's access.
  void locate(Wave &W, unsigned Start, unsigned Size, LaneLocations &Out) const;

private:
  Operand Resource, SOffset, Index, Offset;
  uint32_t Immediate;
};

} // namespace llvm::sim

#endif // AMDGPU_SIM_ADDRESSING_H
