//===- Selection.h ----------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Selection of the instructions that have no usable pattern.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_LEGALIZER_SELECTION_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_LEGALIZER_SELECTION_H

#include "NativeBFloat.h"

namespace llvm::AMDGPU {

struct VectorSource {
  Register Reg;
  unsigned Modifiers = 0;
};

/// Replaces \p MI by the vector instruction \p Opcode with the same result. Its
/// register operands are \p Sources, and all fields but clamp are zero.
bool selectAs(MachineInstr &MI, unsigned Opcode, ArrayRef<VectorSource> Sources,
              bool Clamp = false);

/// Takes \p MI when no pattern has: selects it, or reports an intrinsic that
/// the processor lacks.
bool selectAfterFailure(MachineInstr &MI, InstructionSelector &Selector);

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_LEGALIZER_SELECTION_H
