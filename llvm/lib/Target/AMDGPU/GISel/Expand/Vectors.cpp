//===- Vectors.cpp --------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Intrinsics on whole vectors that are shuffles, or a chain of selects.
//
//===----------------------------------------------------------------------===//

#include "Expansions.h"
#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;
using namespace llvm::AMDGPU;

static unsigned countElements(const Value *Vector) {
  return cast<FixedVectorType>(Vector->getType())->getNumElements();
}

static unsigned getImmediate(const Instruction &I, unsigned Index) {
  return cast<ConstantInt>(I.getOperand(Index))->getZExtValue();
}

static Value *insertSubvector(Instruction &I, ExpansionBuilder &B) {
  Value *Result = I.getOperand(0), *Part = I.getOperand(1);
  for (unsigned Lane : seq(countElements(Part)))
    Result = B.CreateInsertElement(Result, B.CreateExtractElement(Part, Lane),
                                   getImmediate(I, 2) + Lane);
  return Result;
}

static Value *splice(Instruction &I, unsigned First, ExpansionBuilder &B) {
  return B.CreateShuffleVector(
      I.getOperand(0), I.getOperand(1),
      createSequentialMask(First, countElements(&I), 0));
}

static Value *countTrailingZeroElements(Instruction &I, ExpansionBuilder &B) {
  Value *Vector = I.getOperand(0);
  Value *Count = ConstantInt::get(I.getType(), countElements(Vector));
  for (unsigned Lane : reverse(seq(countElements(Vector)))) {
    Value *IsSet = B.CreateIsNotNull(B.CreateExtractElement(Vector, Lane));
    Count = B.CreateSelect(IsSet, ConstantInt::get(I.getType(), Lane), Count);
  }
  return Count;
}

static Value *getActiveLaneMask(Instruction &I, ExpansionBuilder &B) {
  Value *Left = B.CreateBinaryIntrinsic(Intrinsic::usub_sat, I.getOperand(1),
                                        I.getOperand(0));
  Value *Limit = B.CreateVectorSplat(countElements(&I), Left);
  return B.CreateICmpULT(B.CreateStepVector(Limit->getType()), Limit);
}

static Value *compress(Instruction &I, ExpansionBuilder &B) {
  Value *Result = I.getOperand(2), *Next = B.getInt32(0);
  for (unsigned Lane : seq(countElements(&I))) {
    Value *IsKept = B.CreateExtractElement(I.getOperand(1), Lane);
    Value *Element = B.CreateExtractElement(I.getOperand(0), Lane);
    Result = B.CreateSelect(
        IsKept, B.CreateInsertElement(Result, Element, Next), Result);
    Next = B.CreateAdd(Next, B.CreateZExt(IsKept, B.getInt32Ty()));
  }
  return Result;
}

Value *AMDGPU::expandVectorOperation(Instruction &I, ExpansionBuilder &B) {
  switch (getIntrinsic(I)) {
  case Intrinsic::experimental_cttz_elts:
    return countTrailingZeroElements(I, B);
  case Intrinsic::experimental_vector_compress:
    return compress(I, B);
  case Intrinsic::get_active_lane_mask:
    return getActiveLaneMask(I, B);
  case Intrinsic::stepvector:
    return B.CreateStepVector(I.getType());
  case Intrinsic::vector_extract:
    return B.CreateShuffleVector(
        I.getOperand(0),
        createSequentialMask(getImmediate(I, 1), countElements(&I), 0));
  case Intrinsic::vector_insert:
    return insertSubvector(I, B);
  case Intrinsic::vector_reverse:
    return B.CreateVectorReverse(I.getOperand(0));
  case Intrinsic::vector_splice_left:
    return splice(I, getImmediate(I, 2), B);
  case Intrinsic::vector_splice_right:
    return splice(I, countElements(&I) - getImmediate(I, 2), B);
  default:
    return nullptr;
  }
}
