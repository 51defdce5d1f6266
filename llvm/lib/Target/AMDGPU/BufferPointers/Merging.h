//===- Merging.h ------------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Decides which loads and stores through fat pointers become one instruction.
/// Changes nothing.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_MERGING_H
#define LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_MERGING_H

#include "Bounds.h"

namespace llvm::bufferptr {

using PointerLookup = function_ref<FatPointer(Value *)>;

/// Loads, or stores, of consecutive bytes. Often there is only one.
struct Run {
  struct Member {
    Instruction *Access;
    unsigned Position;
  };
  /// By position.
  SmallVector<Member, 4> Members;
  /// The member in whose place the run happens.
  Member Place;
  uint64_t Bytes;
  Extent Bounds;
};

/// Puts each load and store through a fat pointer that is not atomic in a run.
/// Only if \p Merge does a run have several.
SmallVector<Run, 0> planRuns(Function &F, const GCNSubtarget &ST,
                             FunctionAnalysisManager &Analyses,
                             PointerLookup Lookup, bool Merge);

} // namespace llvm::bufferptr

#endif // LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_MERGING_H
