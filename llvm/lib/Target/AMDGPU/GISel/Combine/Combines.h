//===- Combines.h -----------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Our combines. Each stage's combiner tries these before its generic rules,
/// with the builder at the instruction.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_COMBINE_COMBINES_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_COMBINE_COMBINES_H

#include <cstdint>

namespace llvm {
class GISelValueTracking;
class MachineInstr;
class MachineIRBuilder;

namespace AMDGPU {

/// Whether the generic rules would make \p MI worse for this target.
bool isBestLeftAlone(const MachineInstr &MI);

bool combineBeforeLegalizer(MachineInstr &MI, MachineIRBuilder &B);
bool combineAfterLegalizer(MachineInstr &MI, MachineIRBuilder &B,
                           GISelValueTracking &Bits);
bool combineAfterBanks(MachineInstr &MI, MachineIRBuilder &B,
                       GISelValueTracking &Bits);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_COMBINE_COMBINES_H
