//===- LaneMasks.h ----------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Lane masks across control flow.
///
/// A write to a vector register leaves the lanes that are off alone, but a
/// write to a lane mask replaces all its bits. Where lanes arrive at different
/// times, at a phi or out of a loop, each arrival is merged into the mask under
/// exec.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_BANKS_LANEMASKS_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_BANKS_LANEMASKS_H

namespace llvm {
class MachineDominatorTree;
class MachineFunction;

namespace AMDGPU {
class Divergence;

/// Replaces the phis and exit markers in the lane mask bank.
void mergeLaneMasks(MachineFunction &MF, const Divergence &Values,
                    MachineDominatorTree &DT);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_BANKS_LANEMASKS_H
