//===- Bounds.h -------------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Which accesses have the bounds of their bytes.
///
/// The hardware checks an access word by word. It drops a word that straddles
/// the end of the buffer, and all of an access that starts below offset zero.
/// So a wide access stands for narrower ones only where neither can happen, or
/// where the subtarget's relaxed-buffer-oob-mode says not to care.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_BOUNDS_H
#define LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_BOUNDS_H

#include "Descriptor.h"

namespace llvm::bufferptr {

/// What is known about the bytes from one fat pointer on.
class Extent {
  const GCNSubtarget *ST;
  KnownBits Offset, Limit;

  bool isInside(uint64_t End) const;

public:
  Align Alignment;
  /// A check at run time has found all the bytes in bounds.
  bool Checked = false;
  /// The offsets of the bytes do not wrap.
  bool NoWrap = false;

  Extent(const GCNSubtarget &ST, const DataLayout &DL, const FatPointer &P,
         Align Alignment);

  /// Whether one instruction may access \p Bytes at \p Position, with the
  /// bounds of pieces as wide as the alignment, up to a word.
  bool canAccess(uint64_t Position, unsigned Bytes) const;

  /// Whether it may also stand for separate accesses narrower than a word.
  bool canJoinSubwords(unsigned Bytes) const;

  /// The widest piece that canAccess, of the \p Left bytes at \p Position.
  unsigned widestAccess(uint64_t Position, uint64_t Left) const;
};

/// Whether \p Length bytes at \p P are all in bounds, as an i1.
Value *emitRangeCheck(IRBuilderBase &B, const GCNSubtarget &ST,
                      const FatPointer &P, Value *Length);

/// An offset as a variable, which is null if there is none, plus a constant.
std::pair<Value *, uint32_t> peelConstant(Value *Offset);

} // namespace llvm::bufferptr

#endif // LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_BOUNDS_H
