//===- Integers.cpp -------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Integer operations at the widths that the generic helper cannot reach.
//
//===----------------------------------------------------------------------===//

#include "Lowerings.h"
#include "MCTargetDesc/AMDGPUMCTargetDesc.h"
#include "Words.h"

using namespace llvm;
using namespace llvm::AMDGPU;

static constexpr LLT S1 = LLT::scalar(1);
static constexpr LLT S32 = LLT::scalar(32);

void AMDGPU::lowerWideBitCount(MachineInstr &MI, MachineIRBuilder &B) {
  auto [Dst, DstTy, Src, SrcTy] = MI.getFirst2RegLLTs();
  unsigned Opcode = MI.getOpcode(), Width = SrcTy.getSizeInBits();
  Register Count =
      B.buildConstant(S32, Opcode == G_CTPOP ? 0 : Width).getReg(0);
  bool IsLeading = Opcode == G_CTLZ || Opcode == G_CTLZ_ZERO_UNDEF;
  WordList Words = packWords(Src, B);

  // The word that decides is the last one that is not zero.
  for (unsigned Step : seq<unsigned>(Words.size())) {
    int I = IsLeading ? Step : Words.size() - 1 - Step;
    if (Opcode == G_CTPOP) {
      Count = B.buildAdd(S32, Count, B.buildCTPOP(S32, Words[I])).getReg(0);
      continue;
    }
    auto Inside = B.buildInstr(
        IsLeading ? G_CTLZ_ZERO_UNDEF : G_CTTZ_ZERO_UNDEF, {S32}, {Words[I]});
    int Outside = IsLeading ? int(Width) - 32 * (I + 1) : 32 * I;
    auto Total = B.buildAdd(S32, Inside, B.buildConstant(S32, Outside));
    auto IsZero =
        B.buildICmp(CmpInst::ICMP_EQ, S1, Words[I], B.buildConstant(S32, 0));
    Count = B.buildSelect(S32, IsZero, Count, Total).getReg(0);
  }
  B.buildZExtOrTrunc(Dst, Count);
}

void AMDGPU::lowerWideBitReverse(MachineInstr &MI, MachineIRBuilder &B) {
  auto [Dst, DstTy, Src, SrcTy] = MI.getFirst2RegLLTs();
  WordList Words = packWords(Src, B);
  std::reverse(Words.begin(), Words.end());
  for (Register &Word : Words)
    Word = B.buildInstr(MI.getOpcode(), {S32}, {Word}).getReg(0);
  unpackWords(Dst, Words, B, 32 * Words.size() - DstTy.getSizeInBits());
}

void AMDGPU::lowerWideExtension(MachineInstr &MI, MachineIRBuilder &B) {
  auto [Dst, DstTy, Src, SrcTy] = MI.getFirst2RegLLTs();
  if (SrcTy.getSizeInBits() < 32)
    Src = B.buildInstr(MI.getOpcode(), {S32}, {Src}).getReg(0);
  WordList Words = packWords(Src, B);
  auto Fill = MI.getOpcode() == G_SEXT
                  ? B.buildAShr(S32, Words.back(), B.buildConstant(S32, 31))
              : MI.getOpcode() == G_ZEXT ? B.buildConstant(S32, 0)
                                         : B.buildUndef(S32);
  Words.resize(divideCeil(DstTy.getSizeInBits(), 32), Fill.getReg(0));
  unpackWords(Dst, Words, B);
}

void AMDGPU::lowerHighMultiply(MachineInstr &MI, MachineIRBuilder &B) {
  auto [Dst, LHS, RHS] = MI.getFirst3Regs();
  LLT Ty = B.getMRI()->getType(Dst);
  unsigned Width = Ty.getSizeInBits();
  bool IsSigned = MI.getOpcode() == G_SMULH;

  if (!isPowerOf2_32(Width)) {
    // Shifting one factor to the top shifts the product's high half there too.
    LLT Wide = LLT::scalar(PowerOf2Ceil(Width));
    auto Padding = B.buildConstant(S32, Wide.getSizeInBits() - Width);
    auto Top = B.buildShl(Wide, B.buildAnyExt(Wide, LHS), Padding);
    auto Other = B.buildInstr(IsSigned ? G_SEXT : G_ZEXT, {Wide}, {RHS});
    B.buildTrunc(Dst, B.buildInstr(MI.getOpcode(), {Wide}, {Top, Other}));
    return;
  }

  // Read as unsigned, a negative factor is too large by 2^Width.
  assert(IsSigned);
  auto SignBit = B.buildConstant(S32, Width - 1);
  auto ForLHS = B.buildAnd(Ty, B.buildAShr(Ty, LHS, SignBit), RHS);
  auto ForRHS = B.buildAnd(Ty, B.buildAShr(Ty, RHS, SignBit), LHS);
  auto Excess = B.buildAdd(Ty, ForLHS, ForRHS);
  B.buildSub(Dst, B.buildUMulH(Ty, LHS, RHS), Excess);
}

/// A product of two words has room for two more, so no sum here carries.
void AMDGPU::lowerHighMultiplyByWords(MachineInstr &MI, MachineIRBuilder &B) {
  constexpr LLT Wide = LLT::scalar(64);
  auto [Dst, LHS, RHS] = MI.getFirst3Regs();
  auto X = B.buildUnmerge(S32, LHS), Y = B.buildUnmerge(S32, RHS);
  auto MultiplyAdd = [&](unsigned I, unsigned J, Register Word) {
    auto Product = B.buildMul(Wide, B.buildZExt(Wide, X.getReg(I)),
                              B.buildZExt(Wide, Y.getReg(J)));
    return B.buildAdd(Wide, Product, B.buildZExt(Wide, Word));
  };
  Register Lowest = B.buildUMulH(S32, X.getReg(0), Y.getReg(0)).getReg(0);
  auto First = B.buildUnmerge(S32, MultiplyAdd(1, 0, Lowest));
  auto Second = B.buildUnmerge(S32, MultiplyAdd(0, 1, First.getReg(0)));
  B.buildAdd(Dst, MultiplyAdd(1, 1, First.getReg(1)),
             B.buildZExt(Wide, Second.getReg(1)));
}

void AMDGPU::lowerSignedCarry(MachineInstr &MI, MachineIRBuilder &B) {
  auto [Dst, Overflow, LHS, RHS, Carry] = MI.getFirst5Regs();
  bool IsAdd = MI.getOpcode() == G_SADDE;
  B.buildInstr(IsAdd ? G_UADDE : G_USUBE, {Dst, B.getMRI()->getType(Carry)},
               {LHS, RHS, Carry});
  auto Changed = B.buildXor(S32, Dst, LHS);
  auto CanOverflow = B.buildXor(S32, IsAdd ? Dst : LHS, RHS);
  auto Sign = B.buildAnd(S32, Changed, CanOverflow);
  B.buildICmp(CmpInst::ICMP_SLT, Overflow, Sign, B.buildConstant(S32, 0));
}

/// The bits above a narrow mask are not part of the address, and are kept.
void AMDGPU::lowerPointerMask(MachineInstr &MI, MachineIRBuilder &B) {
  auto [Dst, Pointers, Masks] = MI.getFirst3Regs();
  unsigned Used = B.getMRI()->getType(Masks).getScalarSizeInBits() % 32;
  WordList Result;
  for (auto [Pointer, Mask] :
       zip_equal(getElements(Pointers, B), getElements(Masks, B))) {
    WordList Words = packWords(Pointer, B), Kept = packWords(Mask, B);
    if (Used)
      Kept.back() =
          B.buildOr(S32, Kept.back(), B.buildConstant(S32, int(~0u << Used)))
              .getReg(0);
    for (auto [Word, Part] : zip(Words, Kept))
      Word = B.buildAnd(S32, Word, Part).getReg(0);
    append_range(Result, Words);
  }
  unpackWords(Dst, Result, B);
}

void AMDGPU::lowerWideFloatConstant(MachineInstr &MI, MachineIRBuilder &B) {
  B.buildConstant(MI.getOperand(0),
                  MI.getOperand(1).getFPImm()->getValue().bitcastToAPInt());
}
