//===- Obstacles.h ----------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// What keeps code out of a waterfall loop.
///
/// In the loop, some lanes run the whole body before others begin. Each lane
/// keeps its own order, so only code by which lanes see each other could tell.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_OBSTACLES_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_OBSTACLES_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class MachineInstr;

namespace AMDGPU {

/// What keeps \p MI from moving or from running lane by lane, if anything.
StringRef findObstacle(const MachineInstr &MI);

bool writesMemory(const MachineInstr &MI);
bool mustKeepOrder(const MachineInstr &A, const MachineInstr &B);

/// Whether what \p Load reads stays as it was when the kernel started, until
/// \p Last has run.
bool isUnchangedUntil(const MachineInstr &Load, const MachineInstr &Last);

/// Sampling may take derivatives from lanes that have another key.
bool isSample(const MachineInstr &MI);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_OBSTACLES_H
