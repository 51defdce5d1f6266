//===- Words.cpp ----------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Packing of values into words.
//
//===----------------------------------------------------------------------===//

#include "Words.h"

using namespace llvm;
using namespace llvm::AMDGPU;

static constexpr LLT S32 = LLT::scalar(32);

SmallVector<Register, 8> AMDGPU::getElements(Register Value,
                                             MachineIRBuilder &B) {
  LLT Ty = B.getMRI()->getType(Value);
  if (!Ty.isVector())
    return {Value};
  auto Unmerge = B.buildUnmerge(Ty.getElementType(), Value);
  SmallVector<Register, 8> Elements;
  for (unsigned I : seq<unsigned>(Ty.getNumElements()))
    Elements.push_back(Unmerge.getReg(I));
  return Elements;
}

/// Integers are widened to a power of two, as the other rules widen them, so
/// that the extensions and truncations cancel.
static LLT getContainer(unsigned Bits) {
  return LLT::scalar(std::max<unsigned>(PowerOf2Ceil(Bits), 32));
}

static WordList splitScalar(Register Value, MachineIRBuilder &B) {
  LLT Ty = B.getMRI()->getType(Value);
  unsigned Bits = Ty.getSizeInBits();
  if (Ty.isPointer())
    Value = B.buildPtrToInt(LLT::scalar(Bits), Value).getReg(0);
  if (Bits <= 32)
    return {Bits == 32 ? Value : B.buildZExt(S32, Value).getReg(0)};

  if (Bits % 32)
    Value = B.buildAnyExt(getContainer(Bits), Value).getReg(0);
  auto Unmerge = B.buildUnmerge(S32, Value);
  WordList Words;
  for (unsigned I : seq<unsigned>(divideCeil(Bits, 32)))
    Words.push_back(Unmerge.getReg(I));
  if (Bits % 32)
    Words.back() = B.buildZExtInReg(S32, Words.back(), Bits % 32).getReg(0);
  return Words;
}

WordList AMDGPU::packWords(Register Value, MachineIRBuilder &B) {
  LLT Ty = B.getMRI()->getType(Value);
  unsigned Width = Ty.getScalarSizeInBits();
  WordList Words(divideCeil(Ty.getSizeInBits(), 32));
  auto Add = [&](unsigned Index, Register Bits) {
    Register &Word = Words[Index];
    Word = Word ? B.buildOr(S32, Word, Bits).getReg(0) : Bits;
  };
  auto Shift = [&](unsigned Opcode, Register Word, unsigned Amount) {
    return B.buildInstr(Opcode, {S32}, {Word, B.buildConstant(S32, Amount)})
        .getReg(0);
  };

  for (auto [I, Element] : enumerate(getElements(Value, B))) {
    for (auto [J, Word] : enumerate(splitScalar(Element, B))) {
      unsigned First = I * Width + J * 32, Low = First % 32;
      Add(First / 32, Low ? Shift(TargetOpcode::G_SHL, Word, Low) : Word);
      if (Low + std::min<unsigned>(Width - J * 32, 32) > 32)
        Add(First / 32 + 1, Shift(TargetOpcode::G_LSHR, Word, 32 - Low));
    }
  }
  return Words;
}

/// A word whose low \p Bits are those of \p Words at \p Offset.
static Register readWord(ArrayRef<Register> Words, unsigned Offset,
                         unsigned Bits, MachineIRBuilder &B) {
  Register Word = Words[Offset / 32];
  unsigned Low = Offset % 32;
  if (!Low)
    return Word;
  auto Amount = B.buildConstant(S32, Low);
  return (Low + Bits <= 32
              ? B.buildLShr(S32, Word, Amount)
              : B.buildInstr(TargetOpcode::G_FSHR, {S32},
                             {Words[Offset / 32 + 1], Word, Amount}))
      .getReg(0);
}

static Register readScalar(LLT Ty, ArrayRef<Register> Words, unsigned Offset,
                           MachineIRBuilder &B) {
  unsigned Bits = Ty.getSizeInBits();
  WordList Parts;
  for (unsigned Done = 0; Done < Bits; Done += 32)
    Parts.push_back(
        readWord(Words, Offset + Done, std::min(Bits - Done, 32u), B));

  Register Value = Parts[0];
  if (Bits > 32) {
    LLT Whole = Bits % 32 ? getContainer(Bits) : LLT::scalar(Bits);
    while (Parts.size() * 32 < Whole.getSizeInBits())
      Parts.push_back(B.buildUndef(S32).getReg(0));
    Value = B.buildMergeValues(Whole, Parts).getReg(0);
  }
  if (Bits % 32)
    Value = B.buildTrunc(LLT::scalar(Bits), Value).getReg(0);
  return Ty.isPointer() ? B.buildIntToPtr(Ty, Value).getReg(0) : Value;
}

void AMDGPU::unpackWords(Register Dst, ArrayRef<Register> Words,
                         MachineIRBuilder &B, unsigned Offset) {
  LLT Ty = B.getMRI()->getType(Dst);
  if (!Ty.isVector()) {
    B.buildCopy(Dst, readScalar(Ty, Words, Offset, B));
    return;
  }
  SmallVector<Register, 8> Elements;
  for (unsigned I : seq<unsigned>(Ty.getNumElements()))
    Elements.push_back(readScalar(Ty.getElementType(), Words,
                                  Offset + I * Ty.getScalarSizeInBits(), B));
  B.buildBuildVector(Dst, Elements);
}
