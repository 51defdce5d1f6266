//===- ScalarOperands.cpp -------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Scalar loads and `soffset` for the uniform parts of buffer accesses.
///
/// Sources disagree on whether `soffset` counts in the bounds check, so it
/// takes an addend only of an access that is in bounds either way. A scalar
/// load ignores the descriptor's format and mode of checking, so it needs a
/// descriptor whose last word is known.
//
//===----------------------------------------------------------------------===//

#include "Accesses.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::bufferptr;
using namespace llvm::PatternMatch;

namespace {
/// The operands of a raw buffer load or store.
struct Operands {
  CallInst &Call;
  Use &Descriptor, &Offset, &ScalarOffset;

  explicit Operands(CallInst &Call)
      : Call(Call), Descriptor(Call.arg_end()[-4]), Offset(Call.arg_end()[-3]),
        ScalarOffset(Call.arg_end()[-2]) {}
};

/// An offset, as a uniform value plus a rest.
struct OffsetSplit {
  CallInst *Call;
  Value *Uniform;
  /// May be null.
  Value *Divergent;
  uint32_t Constant;
};
} // namespace

static std::optional<OffsetSplit>
findSplit(const Operands &Ops, unsigned Bytes, const DescriptorFormat &Format,
          function_ref<bool(const Use &)> IsUniform) {
  const DataLayout &DL = Ops.Call.getDataLayout();
  auto [Variable, Constant] = peelConstant(Ops.Offset);
  uint64_t Limit =
      Format.knownLimit({Ops.Descriptor}, DL).getMinValue().getZExtValue();
  if (!Variable || !Limit)
    return std::nullopt;
  auto Largest = [&](Value *V) {
    return computeKnownBits(V, DL).getMaxValue().getZExtValue();
  };
  uint64_t Fixed = uint64_t(Constant) + Bytes;
  if (Largest(Variable) + Fixed > Limit)
    return std::nullopt;
  if (IsUniform(Ops.Offset))
    return OffsetSplit{&Ops.Call, Variable, nullptr, Constant};

  // Outside its block, an addend could have left a divergent loop.
  auto *Sum = dyn_cast<Instruction>(Variable);
  if (!Sum || !match(Sum, m_AddLike(m_Value(), m_Value())) ||
      Sum->getParent() != Ops.Call.getParent() ||
      Largest(Sum->getOperand(0)) + Largest(Sum->getOperand(1)) + Fixed > Limit)
    return std::nullopt;
  for (unsigned Side : {0, 1})
    if (IsUniform(Sum->getOperandUse(Side)))
      return OffsetSplit{&Ops.Call, Sum->getOperand(Side),
                         Sum->getOperand(1 - Side), Constant};
  return std::nullopt;
}

static void applySplit(const OffsetSplit &Split) {
  Builder B(*Split.Call);
  Operands Ops(*Split.Call);
  Value *Rest = B.getInt32(Split.Constant);
  if (Split.Divergent)
    Rest = Split.Constant ? B.CreateNUWAdd(Split.Divergent, Rest)
                          : Split.Divergent;
  Ops.Offset.set(Rest);
  Ops.ScalarOffset.set(Split.Uniform);
}

static void makeScalarLoad(CallInst &Load, const DescriptorFormat &Format) {
  Builder B(Load);
  Operands Ops(Load);
  // A scalar load checks where a word starts, and a vector load where it ends.
  ValueList Words = toWords(B, Ops.Descriptor.get());
  KnownBits Limit = Format.knownLimit({Ops.Descriptor}, Load.getDataLayout());
  if (Limit.countMinTrailingZeros() < 2) {
    Value *&Records = Words[Format.Records.Low / 32];
    Records = B.CreateAnd(Records, ~3u);
  }
  Value *Descriptor =
      fromWords(B, Words, FixedVectorType::get(B.getInt32Ty(), Words.size()));
  Load.replaceAllUsesWith(
      B.CreateIntrinsic(Intrinsic::amdgcn_s_buffer_load, Load.getType(),
                        {Descriptor, Ops.Offset, B.getInt32(0)}));
  Load.eraseFromParent();
}

void bufferptr::useScalarOperands(Function &F, const DescriptorFormat &Format,
                                  FunctionAnalysisManager &Analyses,
                                  ArrayRef<RawAccess> Accesses) {
  // Computed when first asked, since most functions have no candidate.
  auto IsUniform = [&](const Use &U) {
    return !Analyses.getResult<UniformityInfoAnalysis>(F).isDivergentUse(U);
  };
  SmallVector<CallInst *> ScalarLoads;
  SmallVector<OffsetSplit> Splits;
  for (const RawAccess &Access : Accesses) {
    if (!Access.Call)
      continue;
    Operands Ops(*cast<CallInst>(Access.Call));
    if (Access.ReadsConstantWords && Format.isCheckedRaw(Ops.Descriptor) &&
        IsUniform(Ops.Descriptor) && IsUniform(Ops.Offset))
      ScalarLoads.push_back(&Ops.Call);
    else if (auto Split = findSplit(Ops, Access.Bytes, Format, IsUniform))
      Splits.push_back(*Split);
  }
  // The splits first: they may name a load that is about to be replaced.
  for (const OffsetSplit &Split : Splits)
    applySplit(Split);
  for (CallInst *Load : ScalarLoads)
    makeScalarLoad(*Load, Format);
}
