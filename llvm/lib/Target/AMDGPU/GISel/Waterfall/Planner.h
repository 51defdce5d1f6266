//===- Planner.h ------------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Decides which memory accesses share a waterfall loop, before banks are
/// chosen.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_PLANNER_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_PLANNER_H

#include "llvm/CodeGen/MachineCycleAnalysis.h"

namespace llvm::AMDGPU {

class Divergence;

/// Code that is to run once for each key.
struct WaterfallPlan {
  /// The copies of the key, with which the code begins. Each will read a lane.
  /// That of a boolean is a G_ZEXT.
  SmallVector<MachineInstr *, 2> KeyCopies;
  /// As BodyLast and Exit in Waterfall.
  MachineInstr *Last = nullptr;
  MachineBasicBlock *Exit = nullptr;
};

/// Rewrites the accesses that can do without a loop. Returns whether there were
/// any. If so, \p Values and the analyses of the CFG are out of date.
bool avoidWaterfalls(MachineFunction &MF, const Divergence &Values);

/// Reorders each block so that the accesses of a plan lie together, and gives
/// them operands that are computed from the key. The CFG is unchanged.
SmallVector<WaterfallPlan, 0> planWaterfalls(MachineFunction &MF,
                                             const Divergence &Values,
                                             const MachineCycleInfo &Cycles);

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_PLANNER_H
