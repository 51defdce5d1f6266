//===- AccessRange.h --------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Tells apart accesses at constant offsets from one pointer. That is most
/// alias queries in unrolled code, and needs no analysis.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_ANALYSIS_ACCESSRANGE_H
#define LLVM_ANALYSIS_ACCESSRANGE_H

#include "llvm/Analysis/MemoryLocation.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"

namespace llvm {

/// The bytes that an access covers, relative to a pointer, if they are known.
class AccessRange {
  const Value *Base = nullptr;
  int64_t Begin = 0, End = 0;

public:
  AccessRange() = default;

  AccessRange(const Value *Ptr, LocationSize Size, const DataLayout &DL) {
    // The limits on offsets and sizes rule out wrapping around.
    if (!Size.hasValue() || Size.isScalable() || !isUInt<30>(Size.getValue()) ||
        !Ptr->getType()->isPtrOrPtrVectorTy() ||
        DL.getIndexTypeSizeInBits(Ptr->getType()) < 32)
      return;
    if (getBase(Ptr) != Ptr) {
      auto *Step = cast<GetElementPtrInst>(Ptr);
      const APInt &Index = cast<ConstantInt>(Step->getOperand(1))->getValue();
      TypeSize Stride = DL.getTypeAllocSize(Step->getSourceElementType());
      if (!Index.isSignedIntN(22) || Stride.isScalable() || !isUInt<8>(Stride))
        return;
      Begin = Index.getSExtValue() * int64_t(Stride.getFixedValue());
    }
    Base = getBase(Ptr);
    End = Begin + int64_t(Size.getValue().getFixedValue());
  }

  /// Looks through one GEP with a single, constant index.
  static const Value *getBase(const Value *Ptr) {
    auto *GEP = dyn_cast<GetElementPtrInst>(Ptr);
    if (GEP && GEP->getNumIndices() == 1 &&
        isa<ConstantInt>(GEP->getOperand(1)))
      return GEP->getPointerOperand();
    return Ptr;
  }

  /// Both pointers must come from the same iteration of any cycle.
  bool isDisjointFrom(const AccessRange &Other) const {
    return Base && Base == Other.Base &&
           (End <= Other.Begin || Other.End <= Begin);
  }
};

} // namespace llvm

#endif // LLVM_ANALYSIS_ACCESSRANGE_H
