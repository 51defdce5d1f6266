//===- Instruction.h - An instruction that is ready to execute ------------===//

#ifndef AMDGPU_SIM_INSTRUCTION_H
#define AMDGPU_SIM_INSTRUCTION_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/FunctionExtras.h"

namespace llvm::sim {

class Disassembler;
class MachineInstruction;
class Wave;

enum class InstructionClass : uint8_t {
  ScalarALU,
  VectorALU,
  Branch,
  ScalarMemory,
  Global,
  Flat,
  Scratch,
  Buffer,
  LDS,
  Control,
  /// Waits and scheduling hints, which the instruction count leaves out.
  Wait,
};
constexpr unsigned NumInstructionClasses = unsigned(InstructionClass::Wait) + 1;

/// The effect of an instruction on a wave whose PC is already past it.
using Action = unique_function<void(Wave &) const>;

struct DecodedInstruction {
  Action Execute;
  uint8_t Size = 0;
  InstructionClass Class = InstructionClass::Control;
};

/// The instruction at the start of \p Bytes. One that is invalid or unknown
/// faults when it is executed.
DecodedInstruction decode(const Disassembler &Decoder, ArrayRef<uint8_t> Bytes);

// Each of these returns an empty action unless it knows the instruction.
Action decodeALU(const MachineInstruction &MI);
Action decodeControl(const MachineInstruction &MI);
Action decodeCrossLane(const MachineInstruction &MI);
Action decodeFormatted(const MachineInstruction &MI);
Action decodeScalarMemory(const MachineInstruction &MI);
Action decodeVectorMemory(const MachineInstruction &MI);
Action decodeWait(const MachineInstruction &MI);

} // namespace llvm::sim

#endif // AMDGPU_SIM_INSTRUCTION_H
