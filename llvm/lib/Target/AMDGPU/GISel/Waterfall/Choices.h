//===- Choices.h ------------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Replaces a waterfall loop by branches, where the operands are a choice among
/// a few uniform values.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_CHOICES_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_CHOICES_H

#include "Keys.h"

namespace llvm::AMDGPU {

/// Gives each choice its own copy of the accesses. Returns whether it changed
/// the CFG, and so left \p Values out of date.
bool branchOnChoices(MachineFunction &MF, const KeyFinder &Keys,
                     const Divergence &Values);

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_CHOICES_H
