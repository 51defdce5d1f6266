//===- Program.cpp - Decodes instructions on first use --------------------===//

#include "Program.h"
#include "Disassembler.h"
#include "Wave.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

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

Program::Program(const CodeObject &Object, unsigned NumLanes)
    : Object(Object), Decoder(std::make_unique<Disassembler>(
                          Object.processor(), Object.generation(), NumLanes)),
      Decoded(Object.code().size() / 4) {}

Program::~Program() = default;

std::unique_ptr<DecodedInstruction> Program::decode(uint64_t Offset) const {
  auto Result = std::make_unique<DecodedInstruction>();
  if (auto MI = Decoder->disassemble(Object.code().drop_front(Offset)))
    *Result = {decodeAction(*MI), uint8_t(MI->size()), classify(*MI)};
  else
    Result->Execute = faultWith("invalid instruction encoding");
  return Result;
}

std::string Program::disassemble(uint64_t PC) const {
  if (!Object.codeRange().contains(PC, 4))
    return "(not code)";
  ArrayRef<uint8_t> Bytes =
      Object.code().drop_front(PC - Object.codeRange().Begin);
  if (auto MI = Decoder->disassemble(Bytes))
    return MI->text().str();
  return formatv(".long {0:x8}", support::endian::read32le(Bytes.data()));
}
