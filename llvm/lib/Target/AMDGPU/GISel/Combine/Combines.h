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

#include "GISel/Banks/BankRules.h"

namespace llvm {
class GISelValueTracking;
class GLoad;
class GUnmerge;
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

// These define the results of their instruction anew, and leave it to the
// caller to erase.
bool combineBytePermute(MachineInstr &MI, MachineIRBuilder &B,
                        GISelValueTracking &Bits);
bool combineMultiplyAdd(MachineInstr &MI, MachineIRBuilder &B);
bool combineSignedDivision(MachineInstr &MI, MachineIRBuilder &B);
bool combineUndefinedFloat(MachineInstr &MI, MachineIRBuilder &B);
/// 64-bit arithmetic whose result is known to fit in 32 bits. As an offset it
/// can then be added to a scalar base by the memory instruction.
bool narrowToWord(MachineInstr &MI, MachineIRBuilder &B,
                  GISelValueTracking &Bits);
/// For an instruction that may use only the low word of a 64-bit value.
bool narrowToLowWord(MachineInstr &MI, MachineIRBuilder &B);
bool dropUnusedImageChannels(GUnmerge &Channels, MachineIRBuilder &B);
/// Reads the next power of two of elements, which is one scalar instruction.
bool widenKernelArgumentLoad(GLoad &Load, MachineIRBuilder &B);

/// Vector loads clear the bits that they do not load. Saying so removes masks.
bool assumeZeroExtension(GLoad &Load, MachineIRBuilder &B);

/// The scalar that \p Reg is a copy of, if \p User is in the same block. From
/// another one, the scalar may be a loop's last value and not this lane's.
Register getScalarSource(Register Reg, const MachineInstr &User);

Register createRegInBank(MachineIRBuilder &B, LLT Ty, Bank In = Bank::Vector);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_COMBINE_COMBINES_H
