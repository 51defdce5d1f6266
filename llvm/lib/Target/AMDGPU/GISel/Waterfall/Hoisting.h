//===- Hoisting.h -----------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Puts one waterfall loop around an inner loop whose key does not change.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_HOISTING_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_HOISTING_H

#include "Keys.h"
#include "Planner.h"

namespace llvm::AMDGPU {

/// If \p MBB is a loop by itself that is cheaper to run once for each key,
/// computes the key's operands at the end of its preheader.
std::optional<WaterfallPlan>
planAroundLoop(MachineBasicBlock &MBB, const KeyFinder &Keys,
               const Divergence &Values,
               MachineOptimizationRemarkEmitter &Remarks);

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_HOISTING_H
