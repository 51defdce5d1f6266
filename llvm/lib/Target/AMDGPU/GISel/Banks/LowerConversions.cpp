//===- LowerConversions.cpp -----------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Changes of width. Booleans are not bits of a register, so they take compares
/// and selects. Scalar registers have no 16-bit halves.
//
//===----------------------------------------------------------------------===//

#include "BankBuilder.h"
#include "BankLowering.h"
#include "GCNSubtarget.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::AMDGPU;

static constexpr LLT S16 = BankBuilder::S16;
static constexpr LLT S32 = BankBuilder::S32;

static bool lowerTrunc(MachineInstr &MI, BankBuilder &B) {
  auto [Dst, Src] = MI.getFirst2Regs();
  if (B.isBool(Dst)) {
    Register Word = B.toWord(Src, G_ANYEXT);
    Register One = B.constant(1);
    if (B.isScalarUnit()) {
      B.buildAnd(Dst, Word, One);
    } else {
      auto Bit = B.buildAnd(S32, Word, One);
      B.buildICmp(CmpInst::ICMP_NE, Dst, Bit, B.constant(0));
    }
    return true;
  }

  // A 16-bit register is half of a 32-bit one only.
  if (!B.getSubtarget().useRealTrue16Insts() || B.typeOf(Dst).isVector() ||
      B.sizeOf(Dst) > 16 || B.sizeOf(Src) <= 32)
    return false;
  B.buildTrunc(Dst, B.buildTrunc(S32, Src));
  return true;
}

static Register buildSignWord(BankBuilder &B, Register Word) {
  return B.buildAShr(S32, Word, B.constant(31)).getReg(0);
}

static Register extendBool(BankBuilder &B, Register Bool, bool IsSigned) {
  if (B.isScalarUnit() && !IsSigned)
    return Bool;
  Register True = B.constant(IsSigned ? -1 : 1);
  return B.buildSelect(S32, Bool, True, B.constant(0)).getReg(0);
}

static bool lowerExtend(MachineInstr &MI, BankBuilder &B) {
  auto [Dst, Src] = MI.getFirst2Regs();
  unsigned Opcode = MI.getOpcode();
  bool FromBool = B.isBool(Src);
  bool IsWide = B.sizeOf(Dst) == 64;
  if (!FromBool && (!IsWide || B.isScalarUnit() || B.sizeOf(Src) > 32))
    return false;

  BankBuilder::Words Parts = {FromBool ? extendBool(B, Src, Opcode == G_SEXT)
                                       : B.toWord(Src, Opcode)};
  if (IsWide && Opcode == G_SEXT)
    Parts.push_back(FromBool ? Parts[0] : buildSignWord(B, Parts[0]));
  else if (IsWide)
    Parts.push_back(Opcode == G_ZEXT ? B.constant(0)
                                     : B.buildUndef(S32).getReg(0));
  B.join(Dst, Parts);
  return true;
}

static bool splitSignExtendInReg(MachineInstr &MI, BankBuilder &B) {
  auto [Dst, Src] = MI.getFirst2Regs();
  unsigned Bits = MI.getOperand(2).getImm();
  if (B.sizeOf(Dst) != 64 || (B.isScalarUnit() && Bits <= 32))
    return false;

  BankBuilder::Words Parts = B.split(Src);
  Register &Top = Parts[Bits > 32];
  if (Bits % 32)
    Top = B.buildSExtInReg(S32, Top, Bits % 32).getReg(0);
  if (Bits <= 32)
    Parts[1] = buildSignWord(B, Top);
  B.join(Dst, Parts);
  return true;
}

static bool lowerUnmergeToHalves(GUnmerge &MI, BankBuilder &B) {
  if (B.typeOf(MI.getReg(0)) != S16)
    return false;
  for (auto [I, Word] : enumerate(B.split(MI.getSourceReg()))) {
    B.buildTrunc(MI.getReg(2 * I), Word);
    B.buildTrunc(MI.getReg(2 * I + 1), B.buildLShr(S32, Word, B.constant(16)));
  }
  return true;
}

static bool lowerMergeOfHalves(GMergeLikeInstr &MI, BankBuilder &B) {
  constexpr LLT V2S16 = LLT::fixed_vector(2, 16);
  if (B.typeOf(MI.getSourceReg(0)) != S16 || B.typeOf(MI.getReg(0)) == V2S16)
    return false;
  BankBuilder::Words Parts;
  for (unsigned I = 0; I != MI.getNumSources(); I += 2) {
    auto Pair =
        B.buildBuildVector(V2S16, {MI.getSourceReg(I), MI.getSourceReg(I + 1)});
    Parts.push_back(B.buildBitcast(S32, Pair).getReg(0));
  }
  B.join(MI.getReg(0), Parts);
  return true;
}

/// Every lane of a scalar holds the same.
static bool foldLaneRead(MachineInstr &MI, BankBuilder &B) {
  Register Src = MI.getOperand(2).getReg();
  if (B.bankOf(Src) != Bank::Scalar)
    return false;
  B.buildCopy(MI.getOperand(0), Src);
  return true;
}

static void buildBallot(BankBuilder &B, Register Dst, Register Mask) {
  LLT MaskTy = LLT::scalar(B.getSubtarget().getWavefrontSize());
  B.buildZExtOrTrunc(
      Dst, B.buildIntrinsic(Intrinsic::amdgcn_ballot, {MaskTy}).addUse(Mask));
}

static bool resizeBallot(MachineInstr &MI, BankBuilder &B) {
  Register Dst = MI.getOperand(0).getReg();
  if (B.sizeOf(Dst) == B.getSubtarget().getWavefrontSize())
    return false;
  buildBallot(B, Dst, MI.getOperand(2).getReg());
  return true;
}

/// llvm.amdgcn.icmp and fcmp are the ballot of a compare.
static bool lowerCompareToMask(MachineInstr &MI, BankBuilder &B, bool IsFloat) {
  Register Dst = MI.getOperand(0).getReg();
  auto Predicate = static_cast<CmpInst::Predicate>(MI.getOperand(4).getImm());
  if (IsFloat ? !CmpInst::isFPPredicate(Predicate)
              : !CmpInst::isIntPredicate(Predicate)) {
    B.buildUndef(Dst);
    return true;
  }

  Register Mask;
  {
    BankBuilder::OnUnit Scope(B, Bank::Vector);
    bool IsSigned = CmpInst::isSigned(Predicate);
    auto Operand = [&](unsigned OpIdx) {
      Register Reg = MI.getOperand(OpIdx).getReg();
      if (B.isBool(Reg))
        return extendBool(B, Reg, IsSigned);
      if (B.sizeOf(Reg) >= 32 ||
          (B.sizeOf(Reg) == 16 && B.getSubtarget().has16BitInsts()))
        return Reg;
      return IsFloat ? B.buildFPExt(S32, Reg).getReg(0)
                     : B.toWord(Reg, IsSigned ? G_SEXT : G_ZEXT);
    };
    constexpr LLT S1 = BankBuilder::S1;
    if (Predicate == CmpInst::FCMP_FALSE || Predicate == CmpInst::FCMP_TRUE)
      Mask = B.buildConstant(S1, Predicate == CmpInst::FCMP_TRUE ? -1 : 0)
                 .getReg(0);
    else
      Mask = B.buildInstr(IsFloat ? G_FCMP : G_ICMP, {S1},
                          {Predicate, Operand(2), Operand(3)})
                 .getReg(0);
  }
  buildBallot(B, Dst, Mask);
  return true;
}

bool AMDGPU::lowerConversion(MachineInstr &MI, BankBuilder &B) {
  switch (getOperation(MI)) {
  case G_CONSTANT: {
    // No instruction moves a whole null descriptor.
    Register Dst = MI.getOperand(0).getReg();
    if (B.sizeOf(Dst) <= 64)
      return false;
    B.join(Dst, B.split(Dst));
    return true;
  }
  case G_TRUNC:
    return lowerTrunc(MI, B);
  case G_ANYEXT:
  case G_ZEXT:
  case G_SEXT:
    return lowerExtend(MI, B);
  case G_SEXT_INREG:
    return splitSignExtendInReg(MI, B);
  case G_UNMERGE_VALUES:
    return lowerUnmergeToHalves(cast<GUnmerge>(MI), B);
  case G_MERGE_VALUES:
  case G_BUILD_VECTOR:
    return lowerMergeOfHalves(cast<GMergeLikeInstr>(MI), B);
  case intrinsicOp(Intrinsic::amdgcn_readfirstlane):
  case intrinsicOp(Intrinsic::amdgcn_readlane):
    return foldLaneRead(MI, B);
  case intrinsicOp(Intrinsic::amdgcn_ballot):
    return resizeBallot(MI, B);
  case intrinsicOp(Intrinsic::amdgcn_icmp):
    return lowerCompareToMask(MI, B, /*IsFloat=*/false);
  case intrinsicOp(Intrinsic::amdgcn_fcmp):
    return lowerCompareToMask(MI, B, /*IsFloat=*/true);
  default:
    return false;
  }
}
