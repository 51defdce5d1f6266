//===- BoundsChecked.h ------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Pointers whose accesses the hardware checks. A store through one may vanish,
/// and a later load then gives zero, so no pass may forward a value through it.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_IR_BOUNDSCHECKED_H
#define LLVM_IR_BOUNDSCHECKED_H

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

namespace llvm {

inline bool isBoundsChecked(const Value *Pointer, const Function &F) {
  unsigned AS = Pointer->getType()->getPointerAddressSpace();
  return (AS == AMDGPUAS::BUFFER_FAT_POINTER ||
          AS == AMDGPUAS::BUFFER_STRIDED_POINTER) &&
         F.getParent()->getTargetTriple().isAMDGCN();
}

/// Whether \p I is a load, a store or a transfer through such a pointer.
inline bool isBoundsCheckedAccess(const Instruction &I) {
  auto Checked = [&](const Value *Pointer) {
    return Pointer && isBoundsChecked(Pointer, *I.getFunction());
  };
  if (const auto *Copy = dyn_cast<AnyMemTransferInst>(&I))
    return Checked(Copy->getRawDest()) || Checked(Copy->getRawSource());
  if (const auto *Fill = dyn_cast<AnyMemSetInst>(&I))
    return Checked(Fill->getRawDest());
  return Checked(getLoadStorePointerOperand(&I));
}

/// Whether two pointers to the same place may disagree on whether it is in
/// bounds.
inline bool mayDifferInBounds(const Value *A, const Value *B,
                              const Function &F) {
  if (!isBoundsChecked(A, F) && !isBoundsChecked(B, F))
    return false;
  auto Origin = [](const Value *Pointer) {
    // Unreachable code may have a cycle.
    for (unsigned Budget = 16; Budget && isa<GEPOperator>(Pointer); --Budget)
      Pointer = cast<GEPOperator>(Pointer)->getPointerOperand();
    return Pointer;
  };
  return Origin(A) != Origin(B);
}

} // namespace llvm

#endif // LLVM_IR_BOUNDSCHECKED_H
