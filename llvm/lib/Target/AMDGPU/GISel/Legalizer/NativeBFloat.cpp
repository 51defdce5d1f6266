//===- NativeBFloat.cpp ---------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The table of bfloat instructions, and their selection.
//
//===----------------------------------------------------------------------===//

#include "NativeBFloat.h"
#include "AMDGPURegisterBankInfo.h"
#include "Diagnostics.h"
#include "GCNSubtarget.h"
#include "Selection.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/InstructionSelector.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace llvm::AMDGPU;

namespace {

struct NativeForm {
  unsigned Opcode = 0;
  unsigned Lanes = 0;
};

} // namespace

static unsigned getPackedOpcode(unsigned Opcode, Intrinsic::ID ID) {
  if (Opcode == Instruction::FAdd || Opcode == Instruction::FSub)
    return V_PK_ADD_BF16;
  if (Opcode == Instruction::FMul)
    return V_PK_MUL_BF16;
  switch (ID) {
  case Intrinsic::fma:
  case Intrinsic::fmuladd:
    return V_PK_FMA_BF16;
  case Intrinsic::minnum:
  case Intrinsic::minimumnum:
    return V_PK_MIN_NUM_BF16;
  case Intrinsic::maxnum:
  case Intrinsic::maximumnum:
    return V_PK_MAX_NUM_BF16;
  default:
    return 0;
  }
}

static unsigned getTranscendentalOpcode(Intrinsic::ID ID, bool IsTrue16) {
#define FORM(Name)                                                             \
  (IsTrue16 ? V_##Name##_BF16_t16_e64 : V_##Name##_BF16_fake16_e64)
  switch (ID) {
  case Intrinsic::amdgcn_cos:
    return FORM(COS);
  case Intrinsic::exp2:
  case Intrinsic::amdgcn_exp2:
    return FORM(EXP);
  case Intrinsic::log2:
  case Intrinsic::amdgcn_log:
    return FORM(LOG);
  case Intrinsic::amdgcn_rcp:
    return FORM(RCP);
  case Intrinsic::amdgcn_rsq:
    return FORM(RSQ);
  case Intrinsic::amdgcn_sin:
    return FORM(SIN);
  case Intrinsic::sqrt:
  case Intrinsic::amdgcn_sqrt:
    return FORM(SQRT);
  case Intrinsic::amdgcn_tanh:
    return FORM(TANH);
  default:
    return 0;
  }
#undef FORM
}

static NativeForm getNativeForm(unsigned Opcode, Intrinsic::ID ID,
                                const GCNSubtarget &ST) {
  if (Opcode == Instruction::FPTrunc && ST.hasBF16ConversionInsts())
    return {V_CVT_PK_BF16_F32_e64, 2};
  if (ST.hasBF16PackedInsts())
    if (unsigned Packed = getPackedOpcode(Opcode, ID))
      return {Packed, 2};
  if (ST.hasBF16TransInsts())
    if (unsigned Single = getTranscendentalOpcode(ID, ST.useRealTrue16Insts()))
      return {Single, 1};
  return {};
}

unsigned AMDGPU::getNativeBFloatLanes(unsigned Opcode, Intrinsic::ID ID,
                                      const GCNSubtarget &ST) {
  return getNativeForm(Opcode, ID, ST).Lanes;
}

MachineMemOperand::Flags AMDGPU::getBFloatFlag(const Instruction &I) {
  if (!I.getType()->getScalarType()->isBFloatTy())
    return MachineMemOperand::MONone;
  const auto *Update = dyn_cast<AtomicRMWInst>(&I);
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  bool Adds = Update ? Update->getOperation() == AtomicRMWInst::FAdd
                     : Call && Intrinsic::getBaseName(Call->getIntrinsicID())
                                   .ends_with("buffer.atomic.fadd");
  return Adds ? MOBFloat : MachineMemOperand::MONone;
}

static bool selectArithmetic(GIntrinsic &MI, const GCNSubtarget &ST) {
  MachineIRBuilder B(MI);
  MachineRegisterInfo &MRI = *B.getMRI();
  unsigned Operation = MI.getOperand(2).getImm();
  NativeForm Form = getNativeForm(Operation, MI.getOperand(3).getImm(), ST);
  if (!Form.Opcode ||
      MRI.getType(MI.getReg(0)).getSizeInBits() != 16 * Form.Lanes)
    return false;

  SmallVector<VectorSource, 3> Sources;
  for (const MachineOperand &Op : drop_begin(MI.explicit_operands(), 4))
    Sources.push_back({Op.getReg()});
  if (Operation == Instruction::FSub)
    Sources[1].Modifiers = SISrcMods::NEG | SISrcMods::NEG_HI;
  if (Operation == Instruction::FPTrunc) {
    Register Pair = Sources.pop_back_val().Reg;
    if (MRI.getType(Pair) != LLT::fixed_vector(2, 32) ||
        !RegisterBankInfo::constrainGenericRegister(
            Pair, *ST.getRegisterInfo()->getVGPR64Class(), MRI))
      return false;
    for (unsigned Half : {sub0, sub1})
      Sources.push_back({B.buildInstr(COPY, {&VGPR_32RegClass}, {})
                             .addReg(Pair, 0, Half)
                             .getReg(0)});
  }
  return selectAs(MI, Form.Opcode, Sources);
}

static bool selectDotProduct(GIntrinsic &MI, unsigned Opcode) {
  bool Clamp = MI.getNumExplicitOperands() > 5 && MI.getOperand(5).getImm();
  return selectAs(MI, Opcode, {{MI.getReg(2)}, {MI.getReg(3)}, {MI.getReg(4)}},
                  Clamp);
}

std::string AMDGPU::getHalfTwinName(StringRef Name) {
  // A mixed matrix instruction has the operands of the one for float.
  static const Regex Mixed("([._])bf16(f32)", Regex::IgnoreCase);
  static const Regex Plain("([._])b(f16)", Regex::IgnoreCase);
  std::string Twin = Mixed.sub("\\1\\2", Name);
  while (Plain.match(Twin))
    Twin = Plain.sub("\\1\\2", Twin);
  return Twin;
}

static std::optional<unsigned> getBFloatTwin(unsigned Opcode, bool IsMixed,
                                             const SIInstrInfo &TII) {
  static const auto Twins = [&] {
    std::array<StringMap<unsigned>, 2> Maps;
    for (unsigned Twin : seq(TII.getNumOpcodes()))
      if (StringRef Name = TII.getName(Twin);
          Name.contains("_BF16") && TII.get(Twin).isPseudo())
        Maps[Name.contains("_BF16F32")][getHalfTwinName(Name)] = Twin;
    return Maps;
  }();
  auto It = Twins[IsMixed].find(TII.getName(Opcode));
  if (It == Twins[IsMixed].end() || TII.pseudoToMCOpcode(It->second) < 0)
    return std::nullopt;
  return It->second;
}

/// Selects \p MI, which now stands for an operation on half, and gives the
/// instruction the opcode for bfloat.
static bool selectThroughTwin(MachineInstr &MI, bool IsMixed,
                              InstructionSelector &Selector) {
  MachineFunction &MF = *MI.getMF();
  const auto &ST = MF.getSubtarget<GCNSubtarget>();
  const SIInstrInfo &TII = *ST.getInstrInfo();
  Register Result = MI.getOperand(0).getReg();
  if (IsMixed) {
    MachineRegisterInfo &MRI = MF.getRegInfo();
    MI.getOperand(0).setReg(MRI.createVirtualRegister(
        {&ST.getRegBankInfo()->getRegBank(VGPRRegBankID),
         LLT::fixed_vector(8, 32)}));
  }
  MachineBasicBlock::iterator Next = std::next(MI.getIterator());
  if (!Selector.select(MI))
    return false;

  MachineInstr &New = *std::prev(Next);
  if (std::optional<unsigned> Twin =
          getBFloatTwin(New.getOpcode(), IsMixed, TII)) {
    if (IsMixed)
      New.untieRegOperand(0);
    New.setDesc(TII.get(*Twin));
  } else if (!New.isImplicitDef()) {
    reportUnsupported("the bfloat form of " + TII.getName(New.getOpcode()),
                      MF.getFunction(), New.getDebugLoc(), ST);
  }
  if (!IsMixed)
    return true;
  New.getOperand(0).setReg(Result);
  return New.isImplicitDef() ||
         constrainSelectedInstRegOperands(New, TII, *ST.getRegisterInfo(),
                                          *ST.getRegBankInfo());
}

bool AMDGPU::selectBFloatIntrinsic(GIntrinsic &MI,
                                   InstructionSelector &Selector) {
  const auto &ST = MI.getMF()->getSubtarget<GCNSubtarget>();
  switch (MI.getIntrinsicID()) {
  case Intrinsic::donothing:
    return selectArithmetic(MI, ST);
  case Intrinsic::amdgcn_fdot2_bf16_bf16:
    return ST.hasDot9Insts() &&
           selectDotProduct(MI, ST.useRealTrue16Insts()
                                    ? V_DOT2_BF16_BF16_t16_e64
                                    : V_DOT2_BF16_BF16_fake16_e64);
  case Intrinsic::amdgcn_fdot2_f32_bf16:
    return ST.hasDot12Insts() && selectDotProduct(MI, V_DOT2_F32_BF16);
  case Intrinsic::amdgcn_fdot2c_f32_bf16:
    return ST.hasDot13Insts() && selectDotProduct(MI, V_DOT2C_F32_BF16_e64);
  default:
    break;
  }

  StringRef Name = Intrinsic::getBaseName(MI.getIntrinsicID());
  Intrinsic::ID Twin = Intrinsic::lookupIntrinsicID(getHalfTwinName(Name));
  if (!Name.contains(".bf16") || !Twin)
    return false;
  MI.getOperand(MI.getNumExplicitDefs()).setIntrinsicID(Twin);
  return selectThroughTwin(MI, Name.contains("bf16f32"), Selector);
}

bool AMDGPU::selectBFloatAtomic(MachineInstr &MI,
                                InstructionSelector &Selector) {
  MachineFunction &MF = *MI.getMF();
  if (MI.getOpcode() == G_AMDGPU_BUFFER_ATOMIC_FADD &&
      !MF.getSubtarget<GCNSubtarget>().hasAtomicBufferPkAddBF16Inst()) {
    MachineIRBuilder B(MI);
    return rejectIntrinsic(MI, B);
  }
  MachineMemOperand *MMO = *MI.memoperands_begin();
  MI.setMemRefs(MF, MF.getMachineMemOperand(MMO, MMO->getFlags() & ~MOBFloat));
  return selectThroughTwin(MI, /*IsMixed=*/false, Selector);
}
