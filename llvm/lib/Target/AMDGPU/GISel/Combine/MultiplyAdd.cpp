//===- MultiplyAdd.cpp ----------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Folds a widened product and a 64-bit addition into one vector multiply-add.
//
//===----------------------------------------------------------------------===//

#include "Combines.h"
#include "GCNSubtarget.h"
#include "GISel/Banks/BankRules.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace llvm::AMDGPU;
using namespace llvm::MIPatternMatch;

static constexpr LLT S32 = LLT::scalar(32);
static constexpr LLT S64 = LLT::scalar(64);

namespace {

/// LHS * RHS widened to 64 bits, plus HighAddend << 32.
struct WideProduct {
  unsigned MadOpcode;
  Register LHS, RHS;
  Register HighAddend = Register();
  /// Stands for RHS when that is null.
  int64_t Factor = 0;
};

} // namespace

static std::optional<WideProduct> matchMad(Register Reg,
                                           const MachineRegisterInfo &MRI) {
  const MachineInstr &Mad = *MRI.getVRegDef(Reg);
  if ((Mad.getOpcode() != G_AMDGPU_MAD_U64_U32 &&
       Mad.getOpcode() != G_AMDGPU_MAD_I64_I32) ||
      !MRI.hasOneNonDBGUse(Reg) ||
      !MRI.use_nodbg_empty(Mad.getOperand(1).getReg()) ||
      !mi_match(Mad.getOperand(4).getReg(), MRI, m_ZeroInt()))
    return std::nullopt;
  return WideProduct{Mad.getOpcode(), Mad.getOperand(2).getReg(),
                     Mad.getOperand(3).getReg()};
}

/// A full 64-bit multiply, as bank selection splits it.
static std::optional<WideProduct>
matchSplitMul(Register Reg, const MachineRegisterInfo &MRI) {
  const auto *Merge = dyn_cast<GMerge>(MRI.getVRegDef(Reg));
  if (!Merge || Merge->getNumSources() != 2 || !MRI.hasOneNonDBGUse(Reg))
    return std::nullopt;
  const auto *Words =
      dyn_cast<GUnmerge>(MRI.getVRegDef(Merge->getSourceReg(0)));
  Register CrossTerms;
  if (!Words || Words->getNumDefs() != 2 ||
      Words->getReg(0) != Merge->getSourceReg(0) ||
      !MRI.hasOneNonDBGUse(Words->getReg(0)) ||
      !mi_match(Merge->getSourceReg(1), MRI,
                m_OneNonDBGUse(m_GAdd(m_SpecificReg(Words->getReg(1)),
                                      m_Reg(CrossTerms)))))
    return std::nullopt;
  std::optional<WideProduct> Product = matchMad(Words->getSourceReg(), MRI);
  if (Product)
    Product->HighAddend = CrossTerms;
  return Product;
}

/// A 32-bit index, extended and scaled by a shift. Extending, shifting and
/// adding take about as long as one multiply-add, in four instructions.
static std::optional<WideProduct>
matchScaledIndex(Register Reg, const MachineRegisterInfo &MRI,
                 const GCNSubtarget &ST) {
  Register Extended;
  int64_t Shift = 0;
  if (!mi_match(Reg, MRI, m_GShl(m_Reg(Extended), m_ICst(Shift))) ||
      Shift < 0 || Shift > 30 ||
      !(ST.hasVOP3Literal() || isInlinableIntLiteral(int64_t(1) << Shift)))
    return std::nullopt;
  // Each user repeats the multiply, which most processors do at quarter rate.
  if (!ST.hasFullRate64Ops() && !MRI.hasAtMostUserInstrs(Reg, 2))
    return std::nullopt;

  Register Index;
  bool IsSigned = mi_match(Extended, MRI, m_GSExt(m_Reg(Index)));
  if (const auto *Merge = dyn_cast<GMerge>(MRI.getVRegDef(Extended))) {
    Index = Merge->getSourceReg(0);
    Register High = Merge->getSourceReg(1);
    IsSigned =
        mi_match(High, MRI, m_GAShr(m_SpecificReg(Index), m_SpecificICst(31)));
    if (!IsSigned && !mi_match(High, MRI, m_ZeroInt()))
      return std::nullopt;
  } else if (!IsSigned && !mi_match(Extended, MRI, m_GZExt(m_Reg(Index)))) {
    return std::nullopt;
  }
  if (MRI.getType(Index) != S32)
    return std::nullopt;
  return WideProduct{IsSigned ? G_AMDGPU_MAD_I64_I32 : G_AMDGPU_MAD_U64_U32,
                     Index, Register(), Register(), int64_t(1) << Shift};
}

static void buildMultiplyAdd(MachineIRBuilder &B, Register Dst,
                             const WideProduct &Product, Register Addend) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  if (MRI.getType(Addend) != S64)
    Addend = B.buildPtrToInt(createRegInBank(B, S64), Addend).getReg(0);
  Register RHS =
      Product.RHS
          ? Product.RHS
          : B.buildConstant(createRegInBank(B, S32), Product.Factor).getReg(0);
  Register LHS = Product.LHS;
  if (getBank(LHS, MRI) == Bank::Scalar)
    LHS = B.buildCopy(createRegInBank(B, S32), LHS).getReg(0);
  Register Sum = createRegInBank(B, S64);
  B.buildInstr(Product.MadOpcode,
               {Sum, createRegInBank(B, LLT::scalar(1), Bank::LaneMask)},
               {LHS, RHS, Addend});
  if (!Product.HighAddend) {
    B.buildCast(Dst, Sum);
    return;
  }
  Register Words[] = {createRegInBank(B, S32), createRegInBank(B, S32)};
  B.buildUnmerge(Words, Sum);
  Words[1] = B.buildAdd(createRegInBank(B, S32), Words[1], Product.HighAddend)
                 .getReg(0);
  B.buildMergeLikeInstr(Dst, Words);
}

bool AMDGPU::combineMultiplyAdd(MachineInstr &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  const auto &ST = B.getMF().getSubtarget<GCNSubtarget>();
  Register Dst = MI.getOperand(0).getReg();
  // Older processors match these sums as addressing modes.
  if (MRI.getType(Dst).getSizeInBits() != 64 || MRI.getType(Dst).isVector() ||
      getBank(Dst, MRI) != Bank::Vector || !ST.hasFlatGlobalInsts() ||
      ST.hasScaleOffset())
    return false;

  for (unsigned OpIdx : {2, 1}) {
    Register Term = MI.getOperand(OpIdx).getReg();
    // A product from another block may have been hoisted out of a loop.
    if (MRI.getType(Term) != S64 ||
        MRI.getVRegDef(Term)->getParent() != MI.getParent())
      continue;
    std::optional<WideProduct> Product = matchMad(Term, MRI);
    if (!Product)
      Product = matchSplitMul(Term, MRI);
    if (!Product)
      Product = matchScaledIndex(Term, MRI, ST);
    if (Register Scalar = getScalarSource(Term, MI);
        !Product && Scalar && ST.hasFullRate64Ops() &&
        MRI.getVRegDef(Scalar)->getParent() == MI.getParent())
      Product = matchScaledIndex(Scalar, MRI, ST);
    if (Product) {
      buildMultiplyAdd(B, Dst, *Product, MI.getOperand(3 - OpIdx).getReg());
      return true;
    }
  }
  return false;
}
