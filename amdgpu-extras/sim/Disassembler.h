//===- Disassembler.h - Machine code to mnemonic and operands -------------===//

#ifndef AMDGPU_SIM_DISASSEMBLER_H
#define AMDGPU_SIM_DISASSEMBLER_H

#include "Operand.h"
#include "Processor.h"
#include "Utils/AMDGPUBaseInfo.h"
#include "llvm/MC/MCInst.h"
#include <memory>
#include <optional>

namespace llvm::sim {

using AMDGPU::OpName;

/// One disassembled instruction, with its operands available by name.
class MachineInstruction {
public:
  /// The assembly text.
  StringRef text() const { return Text; }
  /// The name in the ISA guide, without the suffix of the encoding.
  StringRef mnemonic() const;
  /// LLVM's name, which also tells the addressing mode.
  StringRef opcodeName() const { return OpcodeName; }
  bool is(uint64_t Flags) const { return Desc->TSFlags & Flags; }
  bool hasResult() const { return Desc->getNumDefs() != 0; }

  unsigned size() const { return Bytes.size(); }
  uint32_t dword(unsigned Index) const;
  uint32_t literal() const { return dword(size() / 4 - 1); }
  /// The immediate of the SOPP and SOPK encodings.
  uint16_t imm16() const { return dword(0); }

  bool has(OpName Name) const { return find(Name); }
  /// An immediate or modifier operand, or 0 if there is none.
  int64_t imm(OpName Name) const;
  /// A register or constant operand, which is absent if there is none.
  Operand operand(OpName Name, unsigned Bits = 32) const;

  Generation Gen = Generation::GFX9;
  unsigned NumLanes = 0;

private:
  friend class Disassembler;
  const MCOperand *find(OpName Name) const;

  MCInst Inst;
  const MCInstrDesc *Desc = nullptr;
  const MCRegisterInfo *Registers = nullptr;
  StringRef OpcodeName;
  ArrayRef<uint8_t> Bytes;
  std::string Text;
};

/// The features under which LLVM names register halves and sizes lane masks.
std::string subtargetFeatures(Generation Gen, unsigned NumLanes);

class Disassembler {
public:
  Disassembler(StringRef Processor, Generation Gen, unsigned NumLanes);
  ~Disassembler();

  /// The instruction at the start of \p Bytes, if they hold one.
  std::optional<MachineInstruction> disassemble(ArrayRef<uint8_t> Bytes) const;

private:
  struct MCLayer;
  std::unique_ptr<MCLayer> MC;
  Generation Gen;
  unsigned NumLanes;
};

} // namespace llvm::sim

#endif // AMDGPU_SIM_DISASSEMBLER_H
