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

#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"

namespace llvm::AMDGPU {

/// A loop runs \p Operations operations, from the one that has \p Operand.
/// \p Source makes the value that differs by lane.
void remarkWaterfall(MachineOptimizationRemarkEmitter &Remarks,
                     const MachineOperand &Operand, const MachineInstr &Source,
                     unsigned Operations);

/// \p Obstacle keeps \p Access out of an earlier loop with the same key.
void remarkNotFused(MachineOptimizationRemarkEmitter &Remarks,
                    const MachineInstr &Access, StringRef Obstacle);

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_REMARKS_H
