//===- Parts.h --------------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The parts of a fat pointer, and how they are laid out.
///
///     bits of address space 7:  offset (32), descriptor (128)
///     bits of address space 9:  offset (32), index (32), descriptor (128)
///
/// from the lowest. In registers the order is descriptor, offset, index. A
/// vector or an aggregate that holds fat pointers is the list of its members'
/// parts; a member that holds none is one part.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_PARTS_H
#define LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_PARTS_H

#include "BufferPointers.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/TargetFolder.h"
#include "llvm/IR/IRBuilder.h"

namespace llvm::bufferptr {

using ValueList = SmallVector<Value *, 6>;

/// Folds casts of constants, which takes the data layout.
struct Builder : IRBuilder<TargetFolder> {
  explicit Builder(Function &F)
      : IRBuilder(F.getContext(), TargetFolder(F.getDataLayout())) {}
  explicit Builder(Instruction &Before) : Builder(*Before.getFunction()) {
    SetInsertPoint(&Before);
  }
};

struct FatPointer {
  Value *Descriptor = nullptr;
  Value *Offset = nullptr;
  /// Null in address space 7.
  Value *Index = nullptr;

  static FatPointer fromParts(ArrayRef<Value *> Parts) {
    return {Parts[0], Parts[1], Parts.size() > 2 ? Parts[2] : nullptr};
  }
  ValueList parts() const {
    return Index ? ValueList{Descriptor, Offset, Index}
                 : ValueList{Descriptor, Offset};
  }
};

struct Part {
  Type *Ty;
  /// In bytes, from the start of the whole value in memory.
  uint64_t Position;
};

inline bool isFatPointer(const Type *Ty) {
  return Ty->isPointerTy() &&
         AMDGPU::isFatAddrSpace(Ty->getPointerAddressSpace());
}

inline bool isDescriptor(const Type *Ty) {
  return Ty->isPointerTy() &&
         Ty->getPointerAddressSpace() == AMDGPUAS::BUFFER_RESOURCE;
}

inline bool isBufferPointer(const Type *Ty) {
  return isFatPointer(Ty) || isDescriptor(Ty);
}

inline PointerType *getDescriptorType(LLVMContext &Context) {
  return PointerType::get(Context, AMDGPUAS::BUFFER_RESOURCE);
}

/// Whether \p Ty is, or has a member at any depth that is, what \p Is accepts.
inline bool holds(const Type *Ty, bool (*Is)(const Type *)) {
  if (!Ty->isAggregateType())
    return Is(Ty->getScalarType());
  return any_of(Ty->subtypes(), [Is](Type *Sub) { return holds(Sub, Is); });
}

inline bool holdsFatPointer(const Type *Ty) { return holds(Ty, isFatPointer); }

/// Whether the result or an operand of \p U holds what \p Is accepts.
inline bool involves(const User &U, bool (*Is)(const Type *)) {
  return holds(U.getType(), Is) || any_of(U.operands(), [Is](const Value *Op) {
           return holds(Op->getType(), Is);
         });
}

/// The members of a vector or an aggregate, at their true positions.
SmallVector<Part> getMembers(Type *Ty, const DataLayout &DL);

SmallVector<Part> getParts(Type *Ty, const DataLayout &DL);

/// The type in which \p Ty crosses a call: a struct of its parts.
Type *getRegisterType(Type *Ty, const DataLayout &DL);

/// A type with the size, alignment and member positions of \p Ty, in which
/// vectors of words stand for the buffer pointers.
Type *getStorageType(Type *Ty, const DataLayout &DL);

/// The 32-bit words of a scalar or a vector, from the lowest. Zeros fill the
/// last.
ValueList toWords(IRBuilderBase &B, Value *V);

/// The inverse of toWords. Gives back the original value where it can.
Value *fromWords(IRBuilderBase &B, ArrayRef<Value *> Words, Type *Ty);

/// The pointer of type \p Ty whose words these are, or null.
Value *findPointer(ArrayRef<Value *> Words, Type *Ty);

/// The value of type \p Ty that starts at byte \p Position of \p Words. It is
/// whole words, or lies within one, or runs to the end.
Value *cutFrom(IRBuilderBase &B, ArrayRef<Value *> Words, uint64_t Position,
               Type *Ty);

/// The type in which 1, 2, 4, 8, 12 or 16 bytes are moved.
Type *getPieceType(IRBuilderBase &B, unsigned Bytes);

/// Word \p Number of the integer \p V. Looks through the operations that move
/// whole words, so that a descriptor is still known after a change to the bits
/// beside it.
Value *traceWord(IRBuilderBase &B, Value *V, unsigned Number);

ValueList toWords(IRBuilderBase &B, const FatPointer &P);
FatPointer pointerFromWords(IRBuilderBase &B, ArrayRef<Value *> Words);

/// Between the parts of a value of type \p Ty and its storage type.
ValueList partsFromStorage(IRBuilderBase &B, Value *Stored, Type *Ty);
Value *partsToStorage(IRBuilderBase &B, ArrayRef<Value *> Parts, Type *Ty);

/// A getelementptr as a sum, in bytes.
struct OffsetTerms {
  SmallVector<std::pair<Value *, uint64_t>> ScaledIndices;
  uint64_t Constant = 0;
};
OffsetTerms getOffsetTerms(const GEPOperator &GEP, const DataLayout &DL);

/// Lane \p Number of a vector, or a scalar itself.
Value *getLane(IRBuilderBase &B, Value *V, unsigned Number);

/// \p Pointer advanced to a place within the same access.
Value *pointInto(IRBuilderBase &B, Value *Pointer, uint64_t Bytes);

/// Whether \p Pointer is known not to lie before the start of its buffer.
inline bool isInBoundsGEP(const Value *Pointer) {
  const auto *GEP = dyn_cast<GEPOperator>(Pointer);
  return GEP && GEP->isInBounds();
}

inline const DataLayout &getLayout(const IRBuilderBase &B) {
  return B.GetInsertBlock()->getDataLayout();
}

/// Whether \p I loads or stores a value that holds buffer pointers.
inline bool movesBufferPointer(const Instruction &I) {
  return isa<LoadInst, StoreInst>(I) &&
         holds(getLoadStoreType(&I), isBufferPointer);
}

/// Reports an error at the source line of \p I.
void diagnose(const Instruction &I, const Twine &Message);

} // namespace llvm::bufferptr

#endif // LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_PARTS_H
