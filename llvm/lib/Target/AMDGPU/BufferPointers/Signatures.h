//===- Signatures.h ---------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// What fat pointers become outside function bodies: parameters, results and
/// the initialisers of globals.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_SIGNATURES_H
#define LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_SIGNATURES_H

#include "Parts.h"

namespace llvm::bufferptr {

bool hasFatSignature(const FunctionType *Ty);

struct Signature {
  FunctionType *Ty;
  AttributeList Attributes;
};

/// Each fat parameter stays one parameter. A kernel's keeps its place in the
/// argument segment, and one that is `byval` points to the stack.
Signature lowerSignature(FunctionType *Ty, AttributeList Attributes,
                         CallingConv::ID CC, const DataLayout &DL);

/// Declares the function that is to replace \p Old.
Function *declareLowered(Function &Old);

/// Makes the `byval` fat parameters of \p F, and the pointers derived from
/// them, private pointers.
void retypeByValParameters(Function &F);

/// Moves the body, name and uses of \p Old to \p New, and erases \p Old.
void replaceFunction(Function &Old, Function &New);

/// Returns whether there was a change.
bool lowerGlobals(Module &M);

} // namespace llvm::bufferptr

#endif // LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_SIGNATURES_H
