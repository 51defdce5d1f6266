//===- BankLowering.h -------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Rewrites what the chosen unit has no instruction for.
///
/// Each function gets an instruction whose operands are already in their banks,
/// with the builder just before it and on its unit. It returns true if it built
/// a replacement that defines the same registers. The caller erases the
/// original.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_BANKS_BANKLOWERING_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_BANKS_BANKLOWERING_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/CodeGen/Register.h"

namespace llvm {
class MachineInstr;

namespace AMDGPU {
class BankBuilder;

/// Integer arithmetic, logic and selects.
bool lowerArithmetic(MachineInstr &MI, BankBuilder &B);

/// Extensions, truncations, booleans, and building and taking apart values.
bool lowerConversion(MachineInstr &MI, BankBuilder &B);

/// Loads, prefetches and the stack pointer.
bool lowerMemory(MachineInstr &MI, BankBuilder &B);

/// Whether \p MI is an element extract or insert that is cheaper as one select
/// for each element than by indexing the register file.
bool indexesBySelects(const MachineInstr &MI,
                      function_ref<bool(Register)> DiffersByLane);

/// Element extracts and inserts with a variable index.
bool lowerIndexing(MachineInstr &MI, BankBuilder &B, bool BySelects);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_BANKS_BANKLOWERING_H
