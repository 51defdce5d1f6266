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

#include "llvm/ADT/SmallVector.h"

namespace llvm {
class MachineFunction;
class MachineInstr;
class MachineOptimizationRemarkEmitter;

namespace AMDGPU {

class Divergence;

/// Code that is to run once for each key.
struct WaterfallPlan {
  /// The copies of the key, with which the code begins. Each will read a lane.
  /// That of a boolean is a G_ZEXT.
  SmallVector<MachineInstr *, 2> KeyCopies;
  /// If it is in another block, that is a loop by itself and belongs in whole.
  MachineInstr *LastAccess = nullptr;
};

/// Reorders each block so that the accesses of a plan lie together, and gives
/// them operands that are computed from the key. The CFG is unchanged.
SmallVector<WaterfallPlan, 0>
planWaterfalls(MachineFunction &MF, const Divergence &Values,
               MachineOptimizationRemarkEmitter &Remarks);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_PLANNER_H
