//===- Selection.h ----------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Instruction selection for what the imported patterns miss.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_SELECT_SELECTION_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_SELECT_SELECTION_H

#include "llvm/CodeGen/Register.h"
#include <optional>

namespace llvm {
class InstructionSelector;
class MachineInstr;
class MachineOperand;

namespace AMDGPU {

/// Returns true if it selected \p MI, and otherwise leaves it as it was.
bool selectBeforePatterns(MachineInstr &MI, InstructionSelector &Selector);

/// The register and modifiers for a packed operand whose two elements are the
/// same, or both from one register or pair, or negated floats.
std::optional<std::pair<Register, unsigned>>
selectPackedWords(const MachineOperand &Op);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_SELECT_SELECTION_H
