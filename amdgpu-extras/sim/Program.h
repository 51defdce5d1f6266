//===- Program.h - Decodes instructions on first use ----------------------===//

#ifndef AMDGPU_SIM_PROGRAM_H
#define AMDGPU_SIM_PROGRAM_H

#include "CodeObject.h"
#include "Instruction.h"

namespace llvm::sim {

/// The code of a code object, as waves of one size see it.
class Program {
public:
  Program(const CodeObject &Object, unsigned NumLanes);
  ~Program();

  /// The instruction at \p PC, or null if that is not an address of code.
  const DecodedInstruction *fetch(uint64_t PC) {
    uint64_t Offset = PC - Object.codeRange().Begin;
    if (Offset % 4 || Offset / 4 >= Decoded.size())
      return nullptr;
    std::unique_ptr<DecodedInstruction> &Slot = Decoded[Offset / 4];
    if (!Slot)
      Slot = decodeAt(Offset);
    return Slot.get();
  }

  std::string disassemble(uint64_t PC) const;

private:
  std::unique_ptr<DecodedInstruction> decodeAt(uint64_t Offset) const;

  const CodeObject &Object;
  std::unique_ptr<Disassembler> Decoder;
  std::vector<std::unique_ptr<DecodedInstruction>> Decoded;
};

} // namespace llvm::sim

#endif // AMDGPU_SIM_PROGRAM_H
