//===- AfterBanks.cpp -----------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Combines that pay on the vector unit only.
//
//===----------------------------------------------------------------------===//

#include "Combines.h"
#include "GCNSubtarget.h"
#include "GISel/Banks/BankRules.h"
#include "llvm/CodeGen/GlobalISel/GISelChangeObserver.h"
#include "llvm/CodeGen/GlobalISel/GISelValueTracking.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::AMDGPU;
using namespace llvm::MIPatternMatch;

static constexpr LLT S32 = LLT::scalar(32);
static constexpr LLT S64 = LLT::scalar(64);

Register AMDGPU::getScalarSource(Register Reg, const MachineInstr &User) {
  const MachineRegisterInfo &MRI = User.getMF()->getRegInfo();
  Register Source;
  if (MRI.getVRegDef(Reg)->getParent() == User.getParent() &&
      mi_match(Reg, MRI, m_Copy(m_Reg(Source))) && isGenericReg(Source, MRI) &&
      getBank(Source, MRI) == Bank::Scalar)
    return Source;
  return Register();
}

Register AMDGPU::createRegInBank(MachineIRBuilder &B, LLT Ty, Bank In) {
  Register Reg = B.getMRI()->createGenericVirtualRegister(Ty);
  setBank(Reg, In, *B.getMRI());
  return Reg;
}

/// A vector add or or can shift one operand for free, so a scalar shift before
/// it is a wasted instruction.
static bool combineScalarShift(MachineInstr &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  Register Dst = MI.getOperand(0).getReg();
  if (MRI.getType(Dst) != S32 || getBank(Dst, MRI) != Bank::Vector ||
      B.getMF().getSubtarget<GCNSubtarget>().getGeneration() <
          AMDGPUSubtarget::GFX9)
    return false;
  for (unsigned OpIdx : {1, 2}) {
    Register Source, Other = MI.getOperand(3 - OpIdx).getReg();
    int64_t Amount = 0;
    unsigned OtherOpcode = MRI.getVRegDef(Other)->getOpcode();
    // The other operand may have a better claim to the third source.
    if (OtherOpcode == G_SHL || OtherOpcode == MI.getOpcode() ||
        OtherOpcode == G_MUL ||
        !mi_match(MI.getOperand(OpIdx).getReg(), MRI,
                  m_OneNonDBGUse(m_Copy(
                      m_OneNonDBGUse(m_GShl(m_Reg(Source), m_ICst(Amount)))))))
      continue;
    auto Shifted = B.buildShl(createRegInBank(B, S32),
                              B.buildCopy(createRegInBank(B, S32), Source),
                              B.buildConstant(createRegInBank(B, S32), Amount));
    B.buildInstr(MI.getOpcode(), {Dst}, {Shifted, Other}, MI.getFlags());
    return true;
  }
  return false;
}

/// Where an instruction can read only one scalar, adds two on the scalar unit.
static bool combineScalarAddends(MachineInstr &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  Register Dst = MI.getOperand(0).getReg();
  if (MI.getOpcode() != G_ADD || MRI.getType(Dst) != S32 ||
      B.getMF().getSubtarget<GCNSubtarget>().getConstantBusLimit(
          V_ADD3_U32_e64) > 1)
    return false;
  for (unsigned OuterIdx : {1, 2}) {
    Register Outer = getScalarSource(MI.getOperand(OuterIdx).getReg(), MI);
    Register Sum = MI.getOperand(3 - OuterIdx).getReg();
    const MachineInstr &Add = *MRI.getVRegDef(Sum);
    if (!Outer || Add.getOpcode() != G_ADD || !MRI.hasOneNonDBGUse(Sum))
      continue;
    for (unsigned InnerIdx : {1, 2}) {
      Register Inner = getScalarSource(Add.getOperand(InnerIdx).getReg(), MI);
      if (!Inner)
        continue;
      auto Both =
          B.buildAdd(createRegInBank(B, S32, Bank::Scalar), Inner, Outer);
      B.buildAdd(Dst, Add.getOperand(3 - InnerIdx),
                 B.buildCopy(createRegInBank(B, S32), Both));
      return true;
    }
  }
  return false;
}

/// Bank selection takes the high half of a word by a shift.
static bool combineSignedHighHalf(MachineInstr &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  auto [Dst, DstTy, Half, HalfTy] = MI.getFirst2RegLLTs();
  Register Word, Amount;
  if (DstTy != S32 || HalfTy != LLT::scalar(16) ||
      !mi_match(Half, MRI, m_GTrunc(m_GLShr(m_Reg(Word), m_Reg(Amount)))) ||
      MRI.getType(Word) != S32 || !mi_match(Amount, MRI, m_SpecificICst(16)))
    return false;
  B.buildAShr(Dst, Word, Amount);
  return true;
}

/// The selector would mask, shift and combine. Before banks, a generic rule
/// would undo this.
static bool splitPairTruncation(MachineInstr &MI, MachineIRBuilder &B) {
  auto [Dst, DstTy, Src, SrcTy] = MI.getFirst2RegLLTs();
  constexpr LLT S16 = LLT::scalar(16);
  if (DstTy != LLT::fixed_vector(2, S16) || SrcTy.getElementType() != S32 ||
      !B.getMF().getSubtarget<GCNSubtarget>().hasVOP3PInsts())
    return false;
  Bank Unit = getBank(Dst, *B.getMRI());
  Register Parts[] = {createRegInBank(B, S32, Unit),
                      createRegInBank(B, S32, Unit)};
  B.buildUnmerge(Parts, Src);
  for (Register &Part : Parts)
    Part = B.buildTrunc(createRegInBank(B, S16, Unit), Part).getReg(0);
  B.buildBuildVector(Dst, Parts);
  return true;
}

/// A shift and an add are one instruction, and faster than a multiply.
static bool combineOddFactor(MachineInstr &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  auto [Dst, X, FactorReg] = MI.getFirst3Regs();
  std::optional<APInt> Factor = getIConstantVRegVal(FactorReg, MRI);
  if (MRI.getType(Dst) != S32 || getBank(Dst, MRI) != Bank::Vector || !Factor ||
      !(*Factor - 1).isPowerOf2() ||
      !B.getMF().getSubtarget<GCNSubtarget>().hasAddNoCarry() ||
      // An addition would have made a multiply-add of it.
      (MRI.hasOneNonDBGUse(Dst) &&
       MRI.use_instr_nodbg_begin(Dst)->getOpcode() == G_ADD))
    return false;
  auto Amount =
      B.buildConstant(createRegInBank(B, S32), (*Factor - 1).logBase2());
  B.buildAdd(Dst, B.buildShl(createRegInBank(B, S32), X, Amount), X);
  return true;
}

/// The sign of a sign word, which splitting 64-bit values leaves.
static bool combineSignOfSign(MachineInstr &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  auto [Dst, Src] = MI.getFirst2Regs();
  if (MRI.getType(Dst) != S32 ||
      !mi_match(Src, MRI, m_GAShr(m_Reg(), m_SpecificICst(31))))
    return false;
  B.buildCopy(Dst, Src);
  return true;
}

/// The generic rule looks through a copy, and needs both ends in one bank.
static bool combineCastsAcrossBanks(MachineInstr &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  auto [Dst, Src] = MI.getFirst2Regs();
  const MachineInstr *Inner = getOpcodeDef(G_BITCAST, Src, MRI);
  if (!Inner)
    return false;
  Register Original = Inner->getOperand(1).getReg();
  if (MRI.getType(Original) != MRI.getType(Dst) ||
      canReplaceReg(Dst, Original, *B.getMRI()))
    return false;
  B.buildCopy(Dst, Original);
  return true;
}

/// A scalar base plus a vector word, with \p Addend in that word if it fits.
static Register addToVectorOffset(Register Address, int64_t Addend,
                                  MachineIRBuilder &B,
                                  GISelValueTracking &Bits) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  const auto *Add = dyn_cast<GPtrAdd>(MRI.getVRegDef(Address));
  Register Base;
  if (!Add || Addend < 0 ||
      !mi_match(Add->getBaseReg(), MRI, m_Copy(m_Reg(Base))) ||
      getBank(Base, MRI) != Bank::Scalar)
    return Register();
  const auto *Words = dyn_cast<GMerge>(MRI.getVRegDef(Add->getOffsetReg()));
  if (!Words || Words->getNumSources() != 2 ||
      !mi_match(Words->getSourceReg(1), MRI, m_ZeroInt()))
    return Register();
  Register Offset = Words->getSourceReg(0);
  if (!isInt<32>(Bits.getKnownBits(Offset).getMaxValue().getZExtValue() +
                 uint64_t(Addend)))
    return Register();

  auto Sum = B.buildAdd(createRegInBank(B, S32), Offset,
                        B.buildConstant(createRegInBank(B, S32), Addend));
  auto Wide = B.buildMergeLikeInstr(createRegInBank(B, S64),
                                    {Sum.getReg(0), Words->getSourceReg(1)});
  return B
      .buildPtrAdd(createRegInBank(B, MRI.getType(Address)), Add->getBaseReg(),
                   Wide)
      .getReg(0);
}

/// Splits an offset that is too large for a global access, so that its
/// neighbours can share the addition of the large part.
static bool splitLargeOffset(GLoadStore &Access, MachineIRBuilder &B,
                             GISelValueTracking &Bits) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  const auto &ST = B.getMF().getSubtarget<GCNSubtarget>();
  Register Address = Access.getPointerReg(), Base;
  LLT Ty = MRI.getType(Address);
  int64_t Offset = 0;
  if (Ty.getAddressSpace() != AMDGPUAS::GLOBAL_ADDRESS ||
      !ST.hasFlatGlobalInsts() || getBank(Address, MRI) != Bank::Vector ||
      !mi_match(Address, MRI, m_GPtrAdd(m_Reg(Base), m_ICst(Offset))))
    return false;
  auto [Small, Large] = ST.getInstrInfo()->splitFlatOffset(
      Offset, AMDGPUAS::GLOBAL_ADDRESS, SIInstrFlags::FlatGlobal);
  if (!Large)
    return false;

  B.setInstrAndDebugLoc(Access);
  auto Advance = [&](Register From, int64_t By) {
    return B
        .buildPtrAdd(createRegInBank(B, Ty), From,
                     B.buildConstant(createRegInBank(B, S64), By))
        .getReg(0);
  };
  Register Near = addToVectorOffset(Base, Large, B, Bits);
  if (!Near && !Small)
    return false;
  Base = Near ? Near : Advance(Base, Large);
  if (Small)
    Base = Advance(Base, Small);
  B.getObserver()->changingInstr(Access);
  Access.getOperand(1).setReg(Base);
  B.getObserver()->changedInstr(Access);
  return true;
}

static bool buildReplacement(MachineInstr &MI, MachineIRBuilder &B,
                             GISelValueTracking &Bits) {
  switch (MI.getOpcode()) {
  case G_ADD:
  case G_PTR_ADD:
    return combineMultiplyAdd(MI, B) || combineScalarAddends(MI, B) ||
           combineScalarShift(MI, B);
  case G_OR:
    return combineBytePermute(MI, B, Bits) || combineScalarShift(MI, B);
  case G_AND:
  case G_LSHR:
  case G_UBFX:
    return combineBytePermute(MI, B, Bits);
  case G_TRUNC:
    return splitPairTruncation(MI, B);
  case G_MUL:
    return combineOddFactor(MI, B);
  case G_SEXT:
    return combineSignedHighHalf(MI, B);
  case G_BITCAST:
    return combineCastsAcrossBanks(MI, B);
  case G_ASHR:
    return combineSignOfSign(MI, B);
  default:
    return false;
  }
}

bool AMDGPU::combineAfterBanks(MachineInstr &MI, MachineIRBuilder &B,
                               GISelValueTracking &Bits) {
  if (auto *Load = dyn_cast<GLoad>(&MI); Load && assumeZeroExtension(*Load, B))
    return true;
  if (auto *Access = dyn_cast<GLoadStore>(&MI))
    return splitLargeOffset(*Access, B, Bits);

  B.setInstrAndDebugLoc(MI);
  if (!buildReplacement(MI, B, Bits))
    return false;
  MI.eraseFromParent();
  return true;
}
