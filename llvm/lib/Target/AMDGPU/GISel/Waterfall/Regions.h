//===- Regions.h ------------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Extends waterfall loops over control flow: around an inner loop whose key
/// does not change, and across the branches between groups of accesses.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_REGIONS_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_REGIONS_H

#include "Groups.h"
#include "Planner.h"
#include "llvm/CodeGen/MachineCycleAnalysis.h"

namespace llvm::AMDGPU {

/// Plans the loops of more than one block that pay. The first group of each
/// takes over the accesses of the rest.
/// \p Groups are in program order within each block.
SmallVector<WaterfallPlan, 0> planRegions(MutableArrayRef<AccessGroup> Groups,
                                          KeyFinder &Keys,
                                          const Divergence &Values,
                                          const MachineCycleInfo &Cycles);

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_REGIONS_H
