//===- Disassembler.cpp - Machine code to mnemonic and operands -----------===//

#include "Disassembler.h"
#include "MCTargetDesc/AMDGPUMCTargetDesc.h"
#include "TargetInfo/AMDGPUTargetInfo.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;
using namespace llvm::sim;

static Operand registerOperand(MCRegister Reg, const MCRegisterInfo &Info) {
  auto Aperture = [](uint32_t High, uint32_t Low) {
    return Operand::constant(Make_64(High, Low));
  };
  switch (AMDGPU::mc2PseudoReg(Reg).id()) {
  case AMDGPU::NoRegister:
    return {};
  case AMDGPU::SGPR_NULL:
  case AMDGPU::SGPR_NULL64:
    return Operand::constant(0);
  case AMDGPU::M0:
    return Operand::scalar(M0);
  case AMDGPU::SRC_SHARED_BASE:
  case AMDGPU::SRC_SHARED_BASE_LO:
    return Aperture(SharedAperture, 0);
  case AMDGPU::SRC_SHARED_LIMIT:
  case AMDGPU::SRC_SHARED_LIMIT_LO:
    return Aperture(SharedAperture, ~0U);
  case AMDGPU::SRC_PRIVATE_BASE:
  case AMDGPU::SRC_PRIVATE_BASE_LO:
    return Aperture(PrivateAperture, 0);
  case AMDGPU::SRC_PRIVATE_LIMIT:
  case AMDGPU::SRC_PRIVATE_LIMIT_LO:
    return Aperture(PrivateAperture, ~0U);
  case AMDGPU::SRC_SCC:
    return Operand::scc();
  case AMDGPU::SRC_VCCZ:
    return {Operand::VCCZ};
  case AMDGPU::SRC_EXECZ:
    return {Operand::EXECZ};
  default:
    break;
  }

  using namespace AMDGPU::HWEncoding;
  unsigned Encoding = Info.getEncodingValue(Reg);
  Operand Op = Operand::scalar(Encoding & LO256_REG_IDX_MASK);
  if (Encoding & (IS_VGPR | IS_AGPR))
    Op.Kind = Operand::Vector;
  else if (Op.Reg >= NumScalarRegisters)
    return {};
  if (Encoding & IS_AGPR)
    Op.Reg += FirstAccRegister;
  if (Encoding & IS_HI16)
    Op.Shift = 16;
  return Op;
}

StringRef MachineInstruction::mnemonic() const {
  StringRef Name = text().split(' ').first;
  for (StringRef Suffix : {"_dpp", "_sdwa", "_e32", "_e64"})
    Name.consume_back(Suffix);
  return Name;
}

uint32_t MachineInstruction::dword(unsigned Index) const {
  return support::endian::read32le(&Bytes[size_t(Index) * 4]);
}

/// LLVM's tables do not name the operands of the SOP1 encoding.
static int indexInSOP1(const MCInstrDesc &Desc, OpName Name) {
  bool HasDestination = Desc.getNumDefs() || Desc.getNumOperands() > 1;
  if (Name == OpName::sdst && HasDestination)
    return 0;
  return Name == OpName::src0 ? HasDestination : -1;
}

const MCOperand *MachineInstruction::find(OpName Name) const {
  unsigned Index = is(SIInstrFlags::SOP1)
                       ? indexInSOP1(*Desc, Name)
                       : AMDGPU::getNamedOperandIdx(Inst.getOpcode(), Name);
  return Index < Inst.getNumOperands() ? &Inst.getOperand(Index) : nullptr;
}

int64_t MachineInstruction::imm(OpName Name) const {
  const MCOperand *Op = find(Name);
  int64_t Value = 0;
  if (Op && Op->isExpr())
    Op->getExpr()->evaluateAsAbsolute(Value);
  return Op && Op->isImm() ? Op->getImm() : Value;
}

Operand MachineInstruction::operand(OpName Name, unsigned Bits) const {
  const MCOperand *Op = find(Name);
  if (!Op)
    return {};
  Operand Result = Op->isReg() ? registerOperand(Op->getReg(), *Registers)
                               : Operand::constant(imm(Name));
  Result.Bits = Bits;
  return Result;
}

std::string sim::subtargetFeatures(Generation Gen, unsigned NumLanes) {
  return Gen == Generation::GFX9
             ? ""
             : "+real-true16,+wavefrontsize" + std::to_string(NumLanes);
}

struct Disassembler::MCLayer {
  std::unique_ptr<MCRegisterInfo> Registers;
  std::unique_ptr<MCAsmInfo> AsmInfo;
  std::unique_ptr<MCSubtargetInfo> Subtarget;
  std::unique_ptr<MCInstrInfo> Instructions;
  std::unique_ptr<MCContext> Context;
  std::unique_ptr<MCDisassembler> Decoder;
  std::unique_ptr<MCInstPrinter> Printer;
};

Disassembler::Disassembler(StringRef Processor, Generation Gen,
                           unsigned NumLanes)
    : MC(std::make_unique<MCLayer>()), Gen(Gen), NumLanes(NumLanes) {
  CrashRecoveryContext::Enable();
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUDisassembler();
  const Target &GCN = getTheGCNTarget();
  Triple TT("amdgcn-amd-amdhsa");
  std::string Features = subtargetFeatures(Gen, NumLanes);

  MC->Registers.reset(GCN.createMCRegInfo(TT));
  MC->AsmInfo.reset(GCN.createMCAsmInfo(*MC->Registers, TT, MCTargetOptions()));
  MC->Subtarget.reset(GCN.createMCSubtargetInfo(TT, Processor, Features));
  MC->Instructions.reset(GCN.createMCInstrInfo());
  MC->Context = std::make_unique<MCContext>(
      TT, MC->AsmInfo.get(), MC->Registers.get(), MC->Subtarget.get());
  MC->Decoder.reset(GCN.createMCDisassembler(*MC->Subtarget, *MC->Context));
  MC->Printer.reset(GCN.createMCInstPrinter(TT, 0, *MC->AsmInfo,
                                            *MC->Instructions, *MC->Registers));
}

Disassembler::~Disassembler() = default;

std::optional<MachineInstruction>
Disassembler::disassemble(ArrayRef<uint8_t> Bytes) const {
  MachineInstruction MI;
  uint64_t Size = 0;
  SmallString<96> Text;
  auto DecodeAndPrint = [&] {
    raw_svector_ostream OS(Text);
    if (MC->Decoder->getInstruction(MI.Inst, Size, Bytes, 0, nulls()) !=
        MCDisassembler::Fail)
      MC->Printer->printInst(&MI.Inst, 0, "", *MC->Subtarget, OS);
  };
  // LLVM crashes on some invalid encodings, instead of rejecting them.
  if (!CrashRecoveryContext().RunSafely(DecodeAndPrint) || Text.empty())
    return std::nullopt;
  for (const MCOperand &Op : MI.Inst)
    if (!Op.isValid() || (Op.isReg() && Op.getReg() &&
                          !registerOperand(Op.getReg(), *MC->Registers)))
      return std::nullopt;

  MI.Gen = Gen;
  MI.NumLanes = NumLanes;
  MI.Desc = &MC->Instructions->get(MI.Inst.getOpcode());
  MI.Registers = MC->Registers.get();
  MI.OpcodeName = MC->Instructions->getName(MI.Inst.getOpcode());
  MI.Bytes = Bytes.take_front(Size);
  MI.Text = Text.str().trim();
  return MI;
}
