//===- Diagnostics.h --------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The error for an operation that the processor cannot do.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_LEGALIZER_DIAGNOSTICS_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_LEGALIZER_DIAGNOSTICS_H

#include "llvm/ADT/Twine.h"

namespace llvm {
class DebugLoc;
class Function;
class GCNSubtarget;
class Instruction;
class MachineInstr;
class MachineIRBuilder;

namespace AMDGPU {

/// Reports "WHAT is not supported on PROCESSOR".
void reportUnsupported(const Twine &What, const Function &F,
                       const DebugLoc &Location, const GCNSubtarget &ST);

/// The name and type of \p I.
std::string describeOperation(const Instruction &I);

/// If \p MI stands for an intrinsic, reports that it is not supported and makes
/// its results undefined, so that compilation goes on to find other errors.
bool rejectIntrinsic(MachineInstr &MI, MachineIRBuilder &B);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_LEGALIZER_DIAGNOSTICS_H
