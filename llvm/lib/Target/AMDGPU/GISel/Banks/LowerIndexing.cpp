//===- LowerIndexing.cpp --------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Extracting and inserting an element by a variable index.
//
//===----------------------------------------------------------------------===//

#include "BankBuilder.h"
#include "BankLowering.h"
#include "GCNSubtarget.h"

using namespace llvm;
using namespace llvm::AMDGPU;

static constexpr LLT S32 = BankBuilder::S32;

namespace {

struct ElementAccess {
  explicit ElementAccess(const MachineInstr &MI)
      : Dst(MI.getOperand(0).getReg()), Vector(MI.getOperand(1).getReg()),
        Index(MI.getOperand(MI.getNumOperands() - 1).getReg()),
        NumElements(std::get<1>(MI.getFirst2LLTs()).getNumElements()),
        ElementWords(std::get<1>(MI.getFirst2LLTs()).getScalarSizeInBits() /
                     32) {
    if (MI.getOpcode() == G_INSERT_VECTOR_ELT)
      Inserted = MI.getOperand(2).getReg();
  }

  Register Dst, Vector, Index, Inserted;
  unsigned NumElements, ElementWords;
};

} // namespace

static bool isElementAccess(const MachineInstr &MI) {
  return MI.getOpcode() == G_EXTRACT_VECTOR_ELT ||
         MI.getOpcode() == G_INSERT_VECTOR_ELT;
}

/// A loop over a divergent index takes six instructions for each value that
/// occurs, where selects take at most two for each that could. So selects win
/// unless the lanes are known to share very few, which nothing tells.
bool AMDGPU::indexesBySelects(const MachineInstr &MI,
                              function_ref<bool(Register)> DiffersByLane) {
  if (!isElementAccess(MI))
    return false;
  ElementAccess Access(MI);
  return SITargetLowering::shouldExpandVectorDynExt(
      32 * Access.ElementWords, Access.NumElements, DiffersByLane(Access.Index),
      &MI.getMF()->getSubtarget<GCNSubtarget>());
}

/// Whether a test of each bit of the index is cheaper than a compare for each
/// element. Both need the same selects. The scalar unit repeats every test.
static bool prefersTree(const ElementAccess &Access, const BankBuilder &B) {
  unsigned BitTests = 2 * Log2_32_Ceil(Access.NumElements);
  return !Access.Inserted && !B.isScalarUnit() &&
         BitTests < Access.NumElements - 1;
}

/// Each bit of the index halves the candidates.
static void buildSelectTree(const ElementAccess &Access, BankBuilder &B) {
  BankBuilder::Words Candidates = B.split(Access.Vector);
  unsigned Width = Access.ElementWords;
  for (unsigned Bit = 1; Candidates.size() > Width; Bit *= 2) {
    auto IsOdd = B.buildICmp(CmpInst::ICMP_NE, B.getBoolType(),
                             B.buildAnd(S32, Access.Index, B.constant(Bit)),
                             B.constant(0));
    BankBuilder::Words Chosen;
    for (auto [I, Even] : enumerate(Candidates)) {
      if (I / Width % 2)
        continue;
      Chosen.push_back(
          I + Width < Candidates.size()
              ? B.buildSelect(S32, IsOdd, Candidates[I + Width], Even).getReg(0)
              : Even);
    }
    Candidates = std::move(Chosen);
  }
  B.join(Access.Dst, Candidates);
}

static void buildSelects(const ElementAccess &Access, BankBuilder &B) {
  BankBuilder::Words Vector = B.split(Access.Vector);
  BankBuilder::Words Element =
      Access.Inserted ? B.split(Access.Inserted)
                      : BankBuilder::Words(
                            ArrayRef(Vector).take_front(Access.ElementWords));

  for (unsigned I = Access.Inserted ? 0 : 1; I != Access.NumElements; ++I) {
    auto IsChosen = B.buildICmp(CmpInst::ICMP_EQ, B.getBoolType(), Access.Index,
                                B.constant(I));
    for (auto [W, Word] : enumerate(Element)) {
      Register &Slot = Vector[I * Access.ElementWords + W];
      if (Access.Inserted)
        Slot = B.buildSelect(S32, IsChosen, Word, Slot).getReg(0);
      else
        Word = B.buildSelect(S32, IsChosen, Slot, Word).getReg(0);
    }
  }
  B.join(Access.Dst, Access.Inserted ? Vector : Element);
}

/// The index in M0 counts words, also for the 64-bit scalar moves.
static void indexByWord(const ElementAccess &Access, BankBuilder &B) {
  Register Indices[2];
  {
    BankBuilder::OnUnit Scope(B, Bank::Scalar);
    Register One = B.constant(1);
    Indices[0] = B.buildShl(S32, Access.Index, One).getReg(0);
    Indices[1] = B.buildAdd(S32, Indices[0], One).getReg(0);
  }

  LLT WordsTy = LLT::fixed_vector(2 * Access.NumElements, S32);
  Register Vector = B.buildBitcast(WordsTy, Access.Vector).getReg(0);
  if (Access.Inserted) {
    for (auto [Word, Index] : zip_equal(B.split(Access.Inserted), Indices))
      Vector =
          B.buildInsertVectorElement(WordsTy, Vector, Word, Index).getReg(0);
    B.buildBitcast(Access.Dst, Vector);
    return;
  }
  BankBuilder::Words Element;
  for (Register Index : Indices)
    Element.push_back(
        B.buildExtractVectorElement(S32, Vector, Index).getReg(0));
  B.join(Access.Dst, Element);
}

/// An index past the end makes the result poison, but the hardware would write
/// to whatever register lies there.
static Register clampIndex(const ElementAccess &Access, BankBuilder &B) {
  BankBuilder::OnUnit Scope(B, Bank::Scalar);
  return B.buildUMin(S32, Access.Index, B.constant(Access.NumElements - 1))
      .getReg(0);
}

bool AMDGPU::lowerIndexing(MachineInstr &MI, BankBuilder &B, bool BySelects) {
  if (!isElementAccess(MI))
    return false;
  ElementAccess Access(MI);
  if (Access.Inserted && !BySelects)
    MI.getOperand(3).setReg(Access.Index = clampIndex(Access, B));
  if (BySelects && prefersTree(Access, B))
    buildSelectTree(Access, B);
  else if (BySelects)
    buildSelects(Access, B);
  else if (Access.ElementWords == 2)
    indexByWord(Access, B);
  else
    return false;
  return true;
}
