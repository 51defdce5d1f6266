//===- Lowerings.h ----------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The lowerings that the table in Rules.cpp refers to. Each builds the
/// replacement for an instruction, and leaves the erasing to its caller.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_LEGALIZER_LOWERINGS_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_LEGALIZER_LOWERINGS_H

namespace llvm {
class MachineInstr;
class MachineIRBuilder;

namespace AMDGPU {

// Integers.cpp
void lowerWideBitCount(MachineInstr &MI, MachineIRBuilder &B);
void lowerWideBitReverse(MachineInstr &MI, MachineIRBuilder &B);
void lowerWideExtension(MachineInstr &MI, MachineIRBuilder &B);
void lowerHighMultiply(MachineInstr &MI, MachineIRBuilder &B);
void lowerHighMultiplyByWords(MachineInstr &MI, MachineIRBuilder &B);
void lowerSignedCarry(MachineInstr &MI, MachineIRBuilder &B);
void lowerPointerMask(MachineInstr &MI, MachineIRBuilder &B);
void lowerWideFloatConstant(MachineInstr &MI, MachineIRBuilder &B);

// Regrouping.cpp
void lowerBitcastByWords(MachineInstr &MI, MachineIRBuilder &B);
void lowerLoadByWords(MachineInstr &MI, MachineIRBuilder &B);
void lowerStoreByWords(MachineInstr &MI, MachineIRBuilder &B);
void lowerAccessAsInteger(MachineInstr &MI, MachineIRBuilder &B);
void lowerIndexingByElements(MachineInstr &MI, MachineIRBuilder &B);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_LEGALIZER_LOWERINGS_H
