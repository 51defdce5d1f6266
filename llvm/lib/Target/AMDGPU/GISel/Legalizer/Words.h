//===- Words.h --------------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Packs values of any types into 32-bit words and out again, by scalar
/// operations that are always legal.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_LEGALIZER_WORDS_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_LEGALIZER_WORDS_H

#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

namespace llvm::AMDGPU {

using WordList = SmallVector<Register, 8>;

/// The bits of \p Value, from the lowest. The last word is padded with zeros.
WordList packWords(Register Value, MachineIRBuilder &B);

/// Defines \p Dst as the bits of \p Words from bit \p Offset on.
void unpackWords(Register Dst, ArrayRef<Register> Words, MachineIRBuilder &B,
                 unsigned Offset = 0);

/// The elements of a vector, or a scalar by itself.
SmallVector<Register, 8> getElements(Register Value, MachineIRBuilder &B);

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_LEGALIZER_WORDS_H
