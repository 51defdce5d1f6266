//===- UniformWords.cpp ---------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Follows one word back through regrouping, selects and phis. An exit marker
/// ends the search, so no scalar is taken out of a divergent loop.
//
//===----------------------------------------------------------------------===//

#include "UniformWords.h"
#include "BankRules.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace llvm::AMDGPU;

static constexpr unsigned MaxDepth = 10;
static constexpr unsigned MaxChoices = 4;

std::optional<UniformWord>
AMDGPU::findUniformWord(Register Reg, unsigned Index,
                        const MachineRegisterInfo &MRI, unsigned Depth) {
  if (Depth >= MaxDepth || !isGenericReg(Reg, MRI) ||
      MRI.getType(Reg).getSizeInBits() % 32)
    return std::nullopt;
  const MachineInstr &Def = *MRI.getVRegDef(Reg);
  if (Def.getOpcode() == TargetOpcode::G_CONSTANT)
    return UniformWord(
        Register(),
        Def.getOperand(1).getCImm()->getValue().extractBitsAsZExtValue(
            32, 32 * Index));
  if (MRI.getType(Reg) == LLT::scalar(32) && getBank(Reg, MRI) == Bank::Scalar)
    return UniformWord(Reg, 0);

  auto Follow = [&](unsigned Operand, unsigned Word, unsigned Steps = 1) {
    return findUniformWord(Def.getOperand(Operand).getReg(), Word, MRI,
                           Depth + Steps);
  };
  auto FollowAll = [&](unsigned First, unsigned Stride) {
    // Choices count for more, since each multiplies the search.
    std::optional<UniformWord> Word = Follow(First, Index, 2);
    for (unsigned I = First + Stride; Word && I < Def.getNumOperands();
         I += Stride)
      if (Follow(I, Index, 2) != Word)
        Word.reset();
    return Word;
  };
  auto WordsIn = [&](unsigned Operand) -> unsigned {
    unsigned Bits =
        MRI.getType(Def.getOperand(Operand).getReg()).getSizeInBits();
    return Bits % 32 ? 0 : Bits / 32;
  };

  switch (Def.getOpcode()) {
  case TargetOpcode::COPY:
  case TargetOpcode::G_BITCAST:
  case TargetOpcode::G_INTTOPTR:
  case TargetOpcode::G_PTRTOINT:
    return Follow(1, Index);
  case TargetOpcode::G_MERGE_VALUES:
  case TargetOpcode::G_BUILD_VECTOR:
  case TargetOpcode::G_CONCAT_VECTORS:
    if (unsigned Words = WordsIn(1))
      return Follow(1 + Index / Words, Index % Words);
    break;
  case TargetOpcode::G_UNMERGE_VALUES:
    return Follow(Def.getNumOperands() - 1,
                  MRI.getOneDef(Reg)->getOperandNo() * WordsIn(0) + Index);
  case TargetOpcode::G_SELECT:
    return FollowAll(2, 1);
  case TargetOpcode::G_PHI:
    if (cast<GPhi>(Def).getNumIncomingValues() <= MaxChoices)
      return FollowAll(1, 2);
    break;
  default:
    break;
  }
  return std::nullopt;
}
