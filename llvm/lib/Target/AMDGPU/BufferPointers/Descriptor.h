//===- Descriptor.h ---------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The fields of a buffer descriptor: code that reads and changes them, and
/// what is known of them at compile time.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_DESCRIPTOR_H
#define LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_DESCRIPTOR_H

#include "Parts.h"
#include "llvm/Support/KnownBits.h"

namespace llvm {
class GCNSubtarget;
} // namespace llvm

namespace llvm::bufferptr {

struct DescriptorField {
  unsigned Low;
  unsigned Width;
};

class DescriptorFormat {
  const GCNSubtarget &ST;

public:
  const DescriptorField Base, Stride, Records;

  explicit DescriptorFormat(const GCNSubtarget &ST);

  /// A field, as an i64.
  Value *read(IRBuilderBase &B, Value *Descriptor, DescriptorField Field) const;
  Value *write(IRBuilderBase &B, Value *Descriptor, DescriptorField Field,
               Value *Contents) const;

  /// The address that \p P denotes, as an i64.
  Value *address(IRBuilderBase &B, const FatPointer &P) const;

  /// The hardware's check of \p Bytes at \p P, as an i1. Null on a processor
  /// whose check is not known here.
  Value *isInBounds(IRBuilderBase &B, const FatPointer &P,
                    unsigned Bytes) const;

  /// If \p I takes a word of a descriptor that is made in this function, that
  /// word from the operands it is made of. Otherwise null.
  Value *foldWord(Instruction &I) const;

  /// The field that the offset of \p P is checked against.
  DescriptorField limit(const FatPointer &P) const {
    return P.Index ? Stride : Records;
  }

  /// The low 32 bits of that field.
  KnownBits knownLimit(const FatPointer &P, const DataLayout &DL) const;

  /// Whether \p Descriptor is known to be bound, and to have vector accesses
  /// checked against its size in bytes.
  bool isCheckedRaw(const Value *Descriptor) const;
};

/// The operands of llvm.amdgcn.make.buffer.rsrc.
enum MakeOperand { MakeBase, MakeStride, MakeRecords, MakeFlags };

/// The call of that intrinsic that \p Descriptor is, or null.
const CallInst *asMadeDescriptor(const Value *Descriptor);

} // namespace llvm::bufferptr

#endif // LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_DESCRIPTOR_H
