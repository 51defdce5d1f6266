//===- Resources.h ----------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Rewrites the operations on address space 8 that the selectors do not know.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_RESOURCES_H
#define LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_RESOURCES_H

#include "Descriptor.h"

namespace llvm::bufferptr {

/// Returns whether there was a change.
bool lowerResourceOperations(Function &F, const DescriptorFormat &Format);

/// Whether \p I is an intrinsic that moves a value of any type between lanes or
/// modes, and so can be applied to each piece of it.
bool isLaneIntrinsic(const Instruction &I);

/// Repeats such a call for a piece of type \p Ty, which \p PieceOf takes from
/// each operand that has the type of the result.
Value *repeatLaneIntrinsic(IRBuilderBase &B, CallInst &Call, Type *Ty,
                           function_ref<Value *(Value *)> PieceOf);

/// Repeats a call of inline assembly with words in place of buffer pointers,
/// and returns the parts of its result.
ValueList repeatInlineAsm(IRBuilderBase &B, CallInst &Call,
                          function_ref<ValueList(Value *)> PartsOf);

/// The address \p Address as a pointer of the type of \p Cast. Reports an error
/// if that cannot point to a buffer.
Value *castAddress(IRBuilderBase &B, const Instruction &Cast, Value *Address);

/// Reports that \p Cast, to a buffer pointer, has no bounds to give.
void diagnoseCastToBuffer(const Instruction &Cast);

} // namespace llvm::bufferptr

#endif // LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_RESOURCES_H
