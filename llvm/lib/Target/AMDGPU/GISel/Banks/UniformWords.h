//===- UniformWords.h -------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Finds the words of a vector value that are the same in all lanes, such as
/// the size and flags in a choice between two buffers.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_BANKS_UNIFORMWORDS_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_BANKS_UNIFORMWORDS_H

#include "llvm/CodeGen/Register.h"
#include <optional>

namespace llvm {
class MachineRegisterInfo;

namespace AMDGPU {

/// An s32 scalar register or, if there is none, a constant.
using UniformWord = std::pair<Register, uint32_t>;

/// The 32 bits at \p Index in \p Reg, if all lanes are known to share them.
std::optional<UniformWord> findUniformWord(Register Reg, unsigned Index,
                                           const MachineRegisterInfo &MRI,
                                           unsigned Depth = 0);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_BANKS_UNIFORMWORDS_H
