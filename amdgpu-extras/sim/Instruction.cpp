//===- Instruction.cpp - An instruction that is ready to execute ----------===//

#include "Instruction.h"
#include "Disassembler.h"
#include "Wave.h"

using namespace llvm;
using namespace llvm::sim;

static InstructionClass classify(const MachineInstruction &MI) {
  using namespace SIInstrFlags;
  StringRef Name = MI.mnemonic();
  if (Name.starts_with("s_wait") || Name == "s_nop" || Name == "s_delay_alu" ||
      Name == "s_clause")
    return InstructionClass::Wait;
  if (Name.contains("branch") ||
      is_contained({"s_setpc_b64", "s_swappc_b64", "s_call_b64"}, Name))
    return InstructionClass::Branch;
  if (Name.starts_with("v_"))
    return InstructionClass::VectorALU;
  if (Name.starts_with("global_"))
    return InstructionClass::Global;
  if (Name.starts_with("scratch_"))
    return InstructionClass::Scratch;
  if (MI.is(FLAT))
    return InstructionClass::Flat;
  if (MI.is(MUBUF | MTBUF))
    return InstructionClass::Buffer;
  if (MI.is(DS))
    return InstructionClass::LDS;
  if (MI.is(SMRD))
    return InstructionClass::ScalarMemory;
  if (MI.is(SOPP) || Name.starts_with("s_barrier"))
    return InstructionClass::Control;
  return InstructionClass::ScalarALU;
}

static Action faultWith(std::string Message) {
  return [Message = std::move(Message)](Wave &W) { W.fail(Message); };
}

static Action decodeAction(const MachineInstruction &MI) {
  for (auto Decode : {decodeALU, decodeWait, decodeControl, decodeCrossLane,
                      decodeScalarMemory, decodeVectorMemory, decodeFormatted})
    if (Action Result = Decode(MI))
      return Result;
  return faultWith(("unsupported instruction " + MI.mnemonic()).str());
}

DecodedInstruction sim::decode(const Disassembler &Decoder,
                               ArrayRef<uint8_t> Bytes) {
  if (std::optional<MachineInstruction> MI = Decoder.disassemble(Bytes))
    return {decodeAction(*MI), uint8_t(MI->size()), classify(*MI)};
  return {faultWith("invalid instruction encoding")};
}
