//===- Remarks.h ------------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Tells the author of a kernel about its waterfall loops.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_REMARKS_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_REMARKS_H

#include "Groups.h"

namespace llvm::AMDGPU {

/// Reports the loop of each group, and what kept it apart from the last one
/// with the same key.
void remarkOnGroups(MachineFunction &MF, ArrayRef<AccessGroup> Groups);

/// Reports the operations that get a loop of their own: calls, indexing and, if
/// \p WithAccesses, memory accesses.
void remarkOnSingleLoops(MachineFunction &MF, const KeyFinder &Keys,
                         const Divergence &Values, bool WithAccesses);

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_REMARKS_H
