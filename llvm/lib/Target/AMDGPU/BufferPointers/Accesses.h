//===- Accesses.h -----------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Turns loads, stores and atomics through fat pointers into buffer intrinsics.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_ACCESSES_H
#define LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_ACCESSES_H

#include "Merging.h"

namespace llvm::bufferptr {

/// Notes that a check at run time has found \p Access in bounds.
void markInBounds(Instruction &Access);
bool isMarkedInBounds(const Instruction &Access);

/// A raw buffer load or store that is neither volatile nor atomic.
struct RawAccess {
  WeakVH Call;
  unsigned Bytes;
  /// Aligned words, of memory that does not change during the dispatch.
  bool ReadsConstantWords;
};

/// Replaces the loads or the stores of \p R, and adds to \p Emitted.
void emitRun(const Run &R, PointerLookup Lookup,
             SmallVectorImpl<RawAccess> &Emitted);

/// Replaces an atomic load or store, an atomicrmw or a cmpxchg.
void emitAtomic(Instruction &I, const FatPointer &P);

/// Whether an atomic of this size can be one buffer instruction. Reports an
/// error if not.
bool checkAtomicSize(const Instruction &I);

/// Moves uniform loads to the scalar unit, and uniform addends to `soffset`,
/// where the result is the same whether or not `soffset` is checked.
void useScalarOperands(Function &F, const DescriptorFormat &Format,
                       FunctionAnalysisManager &Analyses,
                       ArrayRef<RawAccess> Accesses);

} // namespace llvm::bufferptr

#endif // LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_ACCESSES_H
