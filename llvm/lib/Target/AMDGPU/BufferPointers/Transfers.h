//===- Transfers.h ----------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Expands memcpy, memmove and memset on fat pointers into loads and stores.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_TRANSFERS_H
#define LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_TRANSFERS_H

#include "Parts.h"

namespace llvm {
class AnyMemIntrinsic;
class GCNSubtarget;
} // namespace llvm

namespace llvm::bufferptr {

/// A branch that takes its first successor only if \c Length bytes at each of
/// \c Pointers are in bounds. Until the pointers are split, its condition is a
/// stand-in.
struct RangeCheck {
  BranchInst *Branch;
  SmallVector<WeakTrackingVH, 2> Pointers;
  WeakTrackingVH Length;
};

/// Replaces \p Transfer. Wide accesses that could lose bytes at the ends of the
/// buffer go under a check, with a loop over bytes as the other way.
std::optional<RangeCheck> expandTransfer(AnyMemIntrinsic &Transfer,
                                         const GCNSubtarget &ST);

} // namespace llvm::bufferptr

#endif // LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_TRANSFERS_H
