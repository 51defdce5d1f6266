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

/// The reasons that remarks give in more than one place.
namespace obstacle {
constexpr StringLiteral Branch = "a branch";
constexpr StringLiteral TooFarApart = "too much other code";
constexpr StringLiteral TooManyRegisters = "the limit on registers";
constexpr StringLiteral TooMuchRepeatedCode =
    "too much code that would run once for each key";
constexpr StringLiteral UnrepeatableCode =
    "code that cannot run once for each key";
} // namespace obstacle

/// Whether \p MI is a branch, or keeps track of the lanes that take one.
bool steersLanes(const MachineInstr &MI);

/// What keeps \p MI from moving or from running lane by lane, if anything.
StringRef findObstacle(const MachineInstr &MI);

bool writesMemory(const MachineInstr &MI);

/// Whether \p MI samples with the coordinates of neighbouring lanes, which may
/// have another key.
bool takesDerivatives(const MachineInstr &MI);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_OBSTACLES_H
