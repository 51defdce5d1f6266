//===- BankInference.h ------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Decides the bank of every value.
///
/// An operation with a scalar form is scalar if all its operands are. A uniform
/// result of a vector instruction stays in a vector register, and so do its
/// users, unless they lead to an operand that wants a scalar.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_BANKS_BANKINFERENCE_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_BANKS_BANKINFERENCE_H

namespace llvm {
class MachineFunction;

namespace AMDGPU {
class Divergence;

/// Sets the bank of every generic register, and changes no instruction.
void inferBanks(MachineFunction &MF, const Divergence &Values);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_BANKS_BANKINFERENCE_H
