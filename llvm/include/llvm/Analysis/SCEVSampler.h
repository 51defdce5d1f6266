//===- SCEVSampler.h --------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Evaluates SCEVs as polynomials at two arbitrary points. Passes that compare
/// many pairs of expressions subtract the samples first, and ask
/// ScalarEvolution for the difference only if it looks useful.
///
/// Samples prove nothing, so they may only be used to skip an optimization.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_ANALYSIS_SCEVSAMPLER_H
#define LLVM_ANALYSIS_SCEVSAMPLER_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"

namespace llvm {

/// The low 32 bits of an expression at both points, with those beyond its width
/// cleared.
struct SCEVSample {
  uint32_t First = 0;
  uint32_t Second = 0;
  uint32_t Mask = ~0U;

  SCEVSample operator+(SCEVSample Other) const {
    return with(First + Other.First, Second + Other.Second);
  }
  SCEVSample operator-(SCEVSample Other) const {
    return with(First - Other.First, Second - Other.Second);
  }
  SCEVSample operator*(SCEVSample Other) const {
    return with(First * Other.First, Second * Other.Second);
  }

  /// A sample of the same width.
  SCEVSample with(uint32_t NewFirst, uint32_t NewSecond) const {
    return {NewFirst & Mask, NewSecond & Mask, Mask};
  }

  bool mayBeConstant() const { return First == Second; }

  /// Never one of the two keys that DenseMap reserves.
  uint64_t key() const { return (uint64_t(First) << 32 | Second) >> 1; }
};

class SCEVSampler {
public:
  explicit SCEVSampler(ScalarEvolution &SE) : SE(SE) {}

  SCEVSample get(const SCEV *Root) {
    if (auto It = Samples.find(Root); It != Samples.end())
      return It->second;

    SmallVector<const SCEV *, 16> Stack = {Root};
    while (!Stack.empty()) {
      const SCEV *S = Stack.back();
      size_t Depth = Stack.size();
      for (const SCEV *Op : S->operands())
        if (!Samples.contains(Op))
          Stack.push_back(Op);
      if (Stack.size() != Depth)
        continue;
      Stack.pop_back();
      if (!Samples.contains(S))
        Samples.try_emplace(S, evaluate(S));
    }
    return Samples.at(Root);
  }

  /// Adds \p S to the expressions that mayBeKnown() looks for.
  void addKnown(const SCEV *S) { Known.insert(get(S).key()); }

  /// Whether \p Sample may be of a constant, of a SCEVUnknown within anything
  /// sampled so far, or of an expression given to addKnown().
  bool mayBeKnown(SCEVSample Sample) const {
    return Sample.mayBeConstant() || Known.contains(Sample.key());
  }

private:
  /// An arbitrary sample that depends on \p Seed only. No seed comes from an
  /// address, so that every run makes the same queries.
  static SCEVSample scatter(uint64_t Seed) {
    uint64_t Bits = densemap::detail::mix(densemap::detail::mix(Seed + 1));
    return {uint32_t(Bits), uint32_t(Bits >> 32)};
  }

  static SCEVSample quotient(SCEVSample Dividend, SCEVSample Divisor) {
    return scatter(scatter(Dividend.key()).key() + Divisor.key());
  }

  /// The operands of \p S have been sampled.
  SCEVSample evaluate(const SCEV *S) {
    uint64_t Width =
        SE.getTypeSizeInBits(SE.getEffectiveSCEVType(S->getType()));
    SCEVSample Zero = {
        0, 0, maskTrailingOnes<uint32_t>(std::min<uint64_t>(Width, 32))};
    ArrayRef<const SCEV *> Ops = S->operands();
    SCEVSample Result = Zero;

    switch (S->getSCEVType()) {
    case scConstant: {
      uint32_t Low = *cast<SCEVConstant>(S)->getAPInt().getRawData();
      return Zero.with(Low, Low);
    }
    case scTruncate:
    case scPtrToInt:
    case scAddExpr:
      for (const SCEV *Op : Ops)
        Result = Result + Samples.at(Op);
      return Result;
    case scMulExpr:
      Result = Zero.with(1, 1);
      for (const SCEV *Op : Ops)
        Result = Result * Samples.at(Op);
      return Result;
    case scAddRecExpr: {
      const Loop *L = cast<SCEVAddRecExpr>(S)->getLoop();
      SCEVSample Iteration =
          Iterations.try_emplace(L, scatter(++Variables)).first->second;
      for (const SCEV *Op : reverse(Ops))
        Result = Result * Iteration + Samples.at(Op);
      return Result;
    }
    case scUDivExpr:
      return Zero + quotient(Samples.at(Ops[0]), Samples.at(Ops[1]));
    case scZeroExtend:
      // ScalarEvolution knows that X - zext(trunc(X)) is 2^N * (X / 2^N).
      if (auto *Low = dyn_cast<SCEVTruncateExpr>(Ops[0]);
          Low && Low->getOperand()->getType() == S->getType()) {
        SCEVSample X = Samples.at(Low->getOperand());
        uint32_t Power = Samples.at(Low).Mask + 1;
        SCEVSample Divisor = Zero.with(Power, Power);
        return X - Divisor * quotient(X, Divisor);
      }
      break;
    default:
      break;
    }

    Result = Zero + scatter(++Variables);
    if (isa<SCEVUnknown>(S))
      Known.insert(Result.key());
    return Result;
  }

  ScalarEvolution &SE;
  DenseMap<const SCEV *, SCEVSample> Samples;
  DenseMap<const Loop *, SCEVSample> Iterations;
  DenseSet<uint64_t> Known;
  uint64_t Variables = 0;
};

} // namespace llvm

#endif // LLVM_ANALYSIS_SCEVSAMPLER_H
