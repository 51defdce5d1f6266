//===- Selection.cpp ------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Selection runs bottom-up, so the definitions of operands are still generic.
//
//===----------------------------------------------------------------------===//

#include "Selection.h"
#include "AMDGPULaneMaskUtils.h"
#include "GCNSubtarget.h"
#include "GISel/Banks/BankRules.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/InstructionSelector.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::AMDGPU;
using namespace llvm::MIPatternMatch;

static constexpr LLT S32 = LLT::scalar(32);

static const GCNSubtarget &getSubtarget(const MachineInstr &MI) {
  return MI.getMF()->getSubtarget<GCNSubtarget>();
}

/// Completes the replacement of \p Old by \p New.
static bool finish(MachineInstr &Old, MachineInstr &New) {
  const GCNSubtarget &ST = getSubtarget(Old);
  Old.eraseFromParent();
  return constrainSelectedInstRegOperands(
      New, *ST.getInstrInfo(), *ST.getRegisterInfo(), *ST.getRegBankInfo());
}

static Register buildPair(MachineIRBuilder &B, const DstOp &Dst, Register Low,
                          Register High) {
  return B.buildInstr(REG_SEQUENCE, {Dst}, {Low})
      .addImm(sub0)
      .addUse(High)
      .addImm(sub1)
      .getReg(0);
}

static void copyToSCC(MachineIRBuilder &B, Register Bool) {
  B.buildCopy(Register(SCC), Bool);
  RegisterBankInfo::constrainGenericRegister(Bool, SReg_32RegClass,
                                             *B.getMRI());
}

/// All lanes get the bit, so the mask also serves in other blocks.
static bool selectBoolToLaneMask(MachineInstr &MI) {
  MachineIRBuilder B(MI);
  copyToSCC(B, MI.getOperand(1).getReg());
  unsigned Select = LaneMaskConstants::get(getSubtarget(MI)).CSelectOpc;
  return finish(
      MI, *B.buildInstr(Select, {MI.getOperand(0)}, {}).addImm(-1).addImm(0));
}

static bool selectInvertedBranch(MachineInstr &MI) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  Register Condition = MI.getOperand(0).getReg(), Inverse;
  if (getBank(Condition, MRI) != Bank::Scalar ||
      !mi_match(Condition, MRI, m_GXor(m_Reg(Inverse), m_SpecificICst(1))))
    return false;
  MachineIRBuilder B(MI);
  copyToSCC(B, Inverse);
  return finish(MI, *B.buildInstr(S_CBRANCH_SCC0).add(MI.getOperand(1)));
}

/// The three-operand patterns are written for integer addition.
static bool selectNarrowPtrAdd(MachineInstr &MI,
                               InstructionSelector &Selector) {
  MachineIRBuilder B(MI);
  MachineRegisterInfo &MRI = *B.getMRI();
  auto [Dst, Base] = MI.getFirst2Regs();
  if (MRI.getType(Dst).getSizeInBits() != 32 ||
      getBank(Dst, MRI) != Bank::Vector || getBank(Base, MRI) != Bank::Vector)
    return false;

  MachineInstr *Cast = nullptr;
  Register Integer;
  if (!mi_match(Base, MRI, m_GIntToPtr(m_Reg(Integer)))) {
    Cast = B.buildPtrToInt(S32, Base);
    Integer = Cast->getOperand(0).getReg();
    setBank(Integer, Bank::Vector, MRI);
  }
  MRI.setType(Dst, S32);
  MI.setDesc(B.getTII().get(G_ADD));
  MI.getOperand(1).setReg(Integer);
  return Selector.select(MI) && (!Cast || Selector.select(*Cast));
}

/// One word of a 64-bit value, in a form that folds into its user.
static Register buildWord(MachineIRBuilder &B, Register Wide, unsigned Index) {
  MachineRegisterInfo &MRI = *B.getMRI();
  Wide = getSrcRegIgnoringCopies(Wide, MRI);
  if (std::optional<APInt> Value = getIConstantVRegVal(Wide, MRI))
    return B.buildInstr(V_MOV_B32_e32, {&VGPR_32RegClass}, {})
        .addImm(Value->extractBits(32, 32 * Index).getSExtValue())
        .getReg(0);
  const SIRegisterInfo &TRI =
      *B.getMF().getSubtarget<GCNSubtarget>().getRegisterInfo();
  if (const RegisterBank *Assigned = MRI.getRegBankOrNull(Wide))
    MRI.setRegClass(Wide, TRI.getRegClassForSizeOnBank(64, *Assigned));
  return B.buildInstr(COPY, {&VGPR_32RegClass}, {})
      .addUse(Wide, 0, Index ? sub1 : sub0)
      .getReg(0);
}

static bool selectShiftAdd(MachineInstr &MI) {
  constexpr int64_t MaxShift = 4;
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  auto [Dst, Addend, Shifted] = MI.getFirst3Regs();
  int64_t Shift = 0;
  for (unsigned OpIdx : {2, 1}) {
    Register Source;
    int64_t Amount = 0;
    if (mi_match(MI.getOperand(OpIdx).getReg(), MRI,
                 m_GShl(m_Reg(Source), m_ICst(Amount))) &&
        Amount >= 0 && Amount <= MaxShift) {
      std::tie(Shifted, Shift) = std::pair(Source, Amount);
      Addend = MI.getOperand(3 - OpIdx).getReg();
      break;
    }
  }
  return finish(MI, *MachineIRBuilder(MI)
                         .buildInstr(V_LSHL_ADD_U64_e64, {Dst}, {Shifted})
                         .addImm(Shift)
                         .addUse(Addend));
}

static bool selectScalarPtrAdd(MachineInstr &MI) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  auto [Dst, Base, Offset] = MI.getFirst3Regs();
  if (!getSubtarget(MI).hasScalarAddSub64() ||
      getBank(Dst, MRI) != Bank::Scalar ||
      MRI.getType(Dst).getSizeInBits() != 64)
    return false;
  return finish(
      MI, *MachineIRBuilder(MI).buildInstr(S_ADD_U64, {Dst}, {Base, Offset}));
}

static bool selectWideAdd(MachineInstr &MI) {
  const GCNSubtarget &ST = getSubtarget(MI);
  MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  auto [Dst, LHS, RHS] = MI.getFirst3Regs();
  if (MRI.getType(Dst).getScalarSizeInBits() != 64 || ST.hasAddSubU64Insts() ||
      getBank(Dst, MRI) != Bank::Vector)
    return false;
  bool IsSub = MI.getOpcode() == G_SUB;
  if (!IsSub && ST.hasLshlAddU64Inst())
    return selectShiftAdd(MI);

  MachineIRBuilder B(MI);
  const SIRegisterInfo &TRI = *ST.getRegisterInfo();
  const TargetRegisterClass *MaskClass = TRI.getWaveMaskRegClass();
  auto Low = B.buildInstr(IsSub ? V_SUB_CO_U32_e64 : V_ADD_CO_U32_e64,
                          {&VGPR_32RegClass, MaskClass},
                          {buildWord(B, LHS, 0), buildWord(B, RHS, 0)})
                 .addImm(/*clamp=*/0);
  auto High =
      B.buildInstr(IsSub ? V_SUBB_U32_e64 : V_ADDC_U32_e64,
                   {&VGPR_32RegClass, MaskClass},
                   {buildWord(B, LHS, 1), buildWord(B, RHS, 1), Low.getReg(1)})
          .addImm(/*clamp=*/0)
          .setOperandDead(1);
  buildPair(B, Dst, Low.getReg(0), High.getReg(0));
  MI.eraseFromParent();
  return RegisterBankInfo::constrainGenericRegister(Dst, *TRI.getVGPR64Class(),
                                                    MRI);
}

/// The only multiply-add of words has 64-bit results and addends. This keeps
/// it out of sums where it would not save an instruction.
static bool selectAddOfProduct(MachineInstr &MI) {
  const GCNSubtarget &ST = getSubtarget(MI);
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  Register Dst = MI.getOperand(0).getReg(), Product, Addend, X, Y;
  if (MRI.getType(Dst) != S32 || getBank(Dst, MRI) != Bank::Vector ||
      !ST.hasAddNoCarry() ||
      !mi_match(Dst, MRI,
                m_GAdd(m_all_of(m_GMul(m_Reg(X), m_Reg(Y)), m_Reg(Product)),
                       m_Reg(Addend))))
    return false;
  auto IsScalar = [&](Register Reg) {
    return getBank(getSrcRegIgnoringCopies(Reg, MRI), MRI) == Bank::Scalar;
  };

  MachineIRBuilder B(MI);
  if (ST.getConstantBusLimit(V_MAD_U64_U32_e64) == 1 && IsScalar(Addend) &&
      (IsScalar(X) || IsScalar(Y)))
    return finish(MI, *B.buildInstr(V_ADD_U32_e64, {Dst}, {Product, Addend})
                           .addImm(/*clamp=*/0));
  if (MRI.getVRegDef(Addend)->getParent() == MI.getParent() &&
      mi_match(Addend, MRI, m_OneNonDBGUse(m_GAdd(m_Reg(X), m_Reg(Y)))) &&
      !getOpcodeDef(G_MUL, X, MRI) && !getOpcodeDef(G_MUL, Y, MRI))
    return finish(MI, *B.buildInstr(V_ADD3_U32_e64, {Dst}, {X, Y, Product}));
  return false;
}

/// Some bits from one word and the rest from another, as in copysign.
static bool selectBitInsert(MachineInstr &MI) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  Register Dst = MI.getOperand(0).getReg(), Chosen, Mask, Rest;
  int64_t RestMask = 0;
  if (MRI.getType(Dst) != S32 || getBank(Dst, MRI) != Bank::Vector ||
      !mi_match(Dst, MRI,
                m_GOr(m_OneNonDBGUse(m_GAnd(m_Reg(Chosen), m_Reg(Mask))),
                      m_GAnd(m_Reg(Rest), m_ICst(RestMask)))) ||
      !mi_match(Mask, MRI, m_SpecificICst(~RestMask)))
    return false;
  return finish(MI, *MachineIRBuilder(MI).buildInstr(V_BFI_B32_e64, {Dst},
                                                     {Mask, Chosen, Rest}));
}

/// A combine may leave a scalar operand, by which upstream would choose the
/// unit.
static bool selectVectorSignExtend(MachineInstr &MI) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  auto [Dst, Src] = MI.getFirst2Regs();
  if (MRI.getType(Dst) != S32 || getBank(Dst, MRI) != Bank::Vector ||
      getBank(Src, MRI) != Bank::Scalar)
    return false;
  return finish(MI, *MachineIRBuilder(MI)
                         .buildInstr(V_BFE_I32_e64, {Dst}, {Src})
                         .addImm(/*offset=*/0)
                         .add(MI.getOperand(2)));
}

static unsigned getThreeOperandForm(unsigned Opcode) {
  switch (Opcode) {
  case G_SMIN:
    return V_MIN3_I32_e64;
  case G_SMAX:
    return V_MAX3_I32_e64;
  case G_UMIN:
    return V_MIN3_U32_e64;
  case G_UMAX:
    return V_MAX3_U32_e64;
  case G_FMINNUM:
  case G_FMINNUM_IEEE:
    return V_MIN3_F32_e64;
  default:
    return V_MAX3_F32_e64;
  }
}

static void addFloatSource(MachineInstrBuilder &MIB, Register Reg,
                           const MachineRegisterInfo &MRI) {
  unsigned Modifiers = 0;
  Register Inner;
  if (mi_match(Reg, MRI, m_GFNeg(m_Reg(Inner)))) {
    Modifiers |= SISrcMods::NEG;
    Reg = Inner;
  }
  if (mi_match(Reg, MRI, m_GFabs(m_Reg(Inner)))) {
    Modifiers |= SISrcMods::ABS;
    Reg = Inner;
  }
  MIB.addImm(Modifiers).addUse(Reg);
}

static bool selectMinMax3(MachineInstr &MI) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  Register Dst = MI.getOperand(0).getReg();
  if (MRI.getType(Dst) != S32 || getBank(Dst, MRI) != Bank::Vector)
    return false;

  for (unsigned OpIdx : {1, 2}) {
    Register Nested = MI.getOperand(OpIdx).getReg();
    const MachineInstr &Inner = *MRI.getVRegDef(Nested);
    if (Inner.getOpcode() != MI.getOpcode() || !MRI.hasOneNonDBGUse(Nested) ||
        Inner.getParent() != MI.getParent())
      continue;
    unsigned Opcode = getThreeOperandForm(MI.getOpcode());
    bool IsFloat = hasNamedOperand(Opcode, OpName::src0_modifiers);
    MachineInstrBuilder New =
        MachineIRBuilder(MI).buildInstr(Opcode, {Dst}, {});
    for (Register Source :
         {Inner.getOperand(1).getReg(), Inner.getOperand(2).getReg(),
          MI.getOperand(3 - OpIdx).getReg()}) {
      if (IsFloat)
        addFloatSource(New, Source, MRI);
      else
        New.addUse(Source);
    }
    if (IsFloat)
      New.addImm(/*clamp=*/0)
          .addImm(/*omod=*/0)
          .setMIFlags(MI.getFlags() & Inner.getFlags());
    return finish(MI, *New);
  }
  return false;
}

/// The legalizer takes a descriptor apart and rebuilds it for each access. To
/// join those pieces again, the coalescer would visit all the other accesses.
static bool selectRebuiltDescriptor(MachineInstr &MI,
                                    InstructionSelector &Selector) {
  MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  auto &Build = cast<GBuildVector>(MI);
  auto *Parts = dyn_cast<GUnmerge>(MRI.getVRegDef(Build.getSourceReg(0)));
  if (!Parts || Parts->getNumDefs() != Build.getNumSources() ||
      MRI.getType(Parts->getSourceReg()) !=
          LLT::pointer(AMDGPUAS::BUFFER_RESOURCE, 128) ||
      any_of(seq(Build.getNumSources()), [&](unsigned I) {
        return Build.getSourceReg(I) != Parts->getReg(I);
      }))
    return false;
  MachineInstr *Copy =
      MachineIRBuilder(MI).buildCopy(Build.getReg(0), Parts->getSourceReg());
  MI.eraseFromParent();
  return Selector.select(*Copy);
}

/// The pattern for a constant's first lane expects it in a scalar register.
static bool selectFirstLaneOfConstant(GIntrinsic &Read) {
  if (!Read.is(Intrinsic::amdgcn_readfirstlane))
    return false;
  const MachineRegisterInfo &MRI = Read.getMF()->getRegInfo();
  const MachineInstr *Def = getOpcodeDef(G_CONSTANT, Read.getReg(2), MRI);
  if (!Def || MRI.getType(Read.getReg(0)) != S32)
    return false;
  return finish(Read,
                *MachineIRBuilder(Read)
                     .buildInstr(S_MOV_B32, {Read.getReg(0)}, {})
                     .addImm(Def->getOperand(1).getCImm()->getSExtValue()));
}

bool AMDGPU::selectBeforePatterns(MachineInstr &MI,
                                  InstructionSelector &Selector) {
  switch (MI.getOpcode()) {
  case G_AMDGPU_COPY_VCC_SCC:
    return selectBoolToLaneMask(MI);
  case G_BRCOND:
    return selectInvertedBranch(MI);
  case G_BUILD_VECTOR:
    return selectRebuiltDescriptor(MI, Selector);
  case G_INTRINSIC_CONVERGENT:
    return selectFirstLaneOfConstant(cast<GIntrinsic>(MI));
  case G_PTR_ADD:
    return selectNarrowPtrAdd(MI, Selector) || selectScalarPtrAdd(MI) ||
           selectWideAdd(MI);
  case G_ADD:
  case G_SUB:
    return selectWideAdd(MI) || selectAddOfProduct(MI);
  case G_OR:
    return selectBitInsert(MI);
  case G_SEXT_INREG:
    return selectVectorSignExtend(MI);
  case G_SMIN:
  case G_SMAX:
  case G_UMIN:
  case G_UMAX:
  case G_FMINNUM:
  case G_FMAXNUM:
  case G_FMINNUM_IEEE:
  case G_FMAXNUM_IEEE:
    return selectMinMax3(MI);
  default:
    return false;
  }
}

/// A register whose low half is \p Half.
static Register buildLowHalf(MachineInstr &User, Register Half) {
  MachineIRBuilder B(User);
  bool IsTrue16 = getSubtarget(User).useRealTrue16Insts();
  RegisterBankInfo::constrainGenericRegister(
      Half, IsTrue16 ? VGPR_16RegClass : VGPR_32RegClass, *B.getMRI());
  if (!IsTrue16)
    return B.buildInstr(COPY, {&VGPR_32RegClass}, {Half}).getReg(0);
  Register Unused =
      B.buildInstr(IMPLICIT_DEF, {&VGPR_16RegClass}, {}).getReg(0);
  return B.buildInstr(REG_SEQUENCE, {&VGPR_32RegClass}, {Half})
      .addImm(lo16)
      .addUse(Unused)
      .addImm(hi16)
      .getReg(0);
}

/// The word that \p Half was taken from, and whether it is the high half.
static std::pair<Register, bool> findWord(Register Half,
                                          const MachineRegisterInfo &MRI) {
  Register Word, Shifted;
  if (!mi_match(Half, MRI, m_GTrunc(m_Reg(Word))) || MRI.getType(Word) != S32)
    return {};
  if (mi_match(Word, MRI, m_GLShr(m_Reg(Shifted), m_SpecificICst(16))))
    return {Shifted, true};
  return {Word, false};
}

static std::optional<std::pair<Register, unsigned>>
selectPackedHalves(MachineInstr &User, Register Low, Register High) {
  const MachineRegisterInfo &MRI = User.getMF()->getRegInfo();
  auto [LowWord, LowIsHigh] = findWord(Low, MRI);
  auto [HighWord, HighIsHigh] = findWord(High, MRI);
  if (LowWord && LowWord == HighWord)
    return std::pair(LowWord, (LowIsHigh ? SISrcMods::OP_SEL_0 : 0u) |
                                  (HighIsHigh ? SISrcMods::OP_SEL_1 : 0u));
  if (Low == High)
    return std::pair(buildLowHalf(User, Low), 0u);
  return std::nullopt;
}

std::optional<std::pair<Register, unsigned>>
AMDGPU::selectPackedWords(const MachineOperand &Op) {
  MachineInstr &User = const_cast<MachineInstr &>(*Op.getParent());
  MachineRegisterInfo &MRI = User.getMF()->getRegInfo();
  const auto *Pair = dyn_cast<GBuildVector>(MRI.getVRegDef(Op.getReg()));
  // Matrix instructions give these modifiers other meanings.
  if (!Pair || isa<GIntrinsic>(User) || Pair->getNumSources() != 2 ||
      getBank(Op.getReg(), MRI) != Bank::Vector)
    return std::nullopt;
  Register Low = Pair->getSourceReg(0), High = Pair->getSourceReg(1);
  if (isInvariantValue(*MRI.getVRegDef(Low)))
    return std::nullopt;
  if (MRI.getType(Low) == LLT::scalar(16))
    return selectPackedHalves(User, Low, High);
  if (MRI.getType(Low) != S32)
    return std::nullopt;

  unsigned Modifiers = 0;
  Register Negated;
  if (mi_match(Low, MRI, m_GFNeg(m_Reg(Negated)))) {
    Modifiers |= SISrcMods::NEG;
    Low = Negated;
  }
  if (mi_match(High, MRI, m_GFNeg(m_Reg(Negated)))) {
    Modifiers |= SISrcMods::NEG_HI;
    High = Negated;
  }

  auto IndexOf = [&](Register Word) {
    return MRI.getOneDef(Word)->getOperandNo();
  };
  const auto *Words = dyn_cast<GUnmerge>(MRI.getVRegDef(Low));
  if (Words && Words == MRI.getVRegDef(High) &&
      IndexOf(Low) / 2 == IndexOf(High) / 2 &&
      (IndexOf(Low) | 1) < Words->getNumDefs()) {
    Modifiers |= (IndexOf(Low) % 2 ? SISrcMods::OP_SEL_0 : 0) |
                 (IndexOf(High) % 2 ? SISrcMods::OP_SEL_1 : 0);
    High = Words->getReg(IndexOf(Low) | 1);
    Low = Words->getReg(IndexOf(Low) & ~1u);
  } else if (Low != High) {
    Modifiers |= SISrcMods::OP_SEL_1;
  }
  if (Modifiers == SISrcMods::OP_SEL_1)
    return std::nullopt;

  MachineIRBuilder B(User);
  if (Low == High)
    High = B.buildInstr(IMPLICIT_DEF, {&VGPR_32RegClass}, {}).getReg(0);
  for (Register Word : {Low, High})
    RegisterBankInfo::constrainGenericRegister(Word, VGPR_32RegClass, MRI);
  const TargetRegisterClass *PairClass =
      getSubtarget(User).getRegisterInfo()->getVGPR64Class();
  return std::pair(buildPair(B, PairClass, Low, High), Modifiers);
}
