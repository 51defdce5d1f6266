//===- Splitter.h -----------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Gives each value that holds fat pointers its list of parts.
///
/// The old instructions stay until the end, so that alias analysis can still
/// read them while the accesses are merged.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_SPLITTER_H
#define LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_SPLITTER_H

#include "Descriptor.h"
#include "llvm/IR/InstVisitor.h"

namespace llvm {
class DominatorTree;
} // namespace llvm

namespace llvm::bufferptr {

class Splitter : private InstVisitor<Splitter> {
  friend InstVisitor<Splitter>;

  Function &F;
  const DataLayout &DL;
  const DescriptorFormat &Format;
  Builder B;
  DenseMap<Value *, SmallVector<WeakTrackingVH, 3>> PartsOf;
  SmallVector<Instruction *> Replaced;
  /// Finished once all parts are known.
  SmallVector<PHINode *> OldPhis;
  SmallVector<ICmpInst *> Comparisons;
  /// The phis and selects of parts, in reverse post-order.
  SmallVector<Instruction *> Joins;
  /// The offset arithmetic of the current block.
  DenseMap<std::tuple<unsigned, Value *, Value *>, BinaryOperator *> Arithmetic;

  void define(Instruction &I, ArrayRef<Value *> Parts);
  void reject(Instruction &I, const Twine &Message);
  SmallVector<FatPointer> lanes(Value *V);
  void defineLanes(Instruction &I, function_ref<ValueList(unsigned)> Lane);
  Value *pack(Value *V);
  ValueList unpack(Value *Packed, Type *Ty);
  ValueList select(Value *Condition, ArrayRef<Value *> True,
                   ArrayRef<Value *> False);

  Value *offsetOperation(Instruction::BinaryOps Opcode, Value *Left,
                         Value *Right, GEPNoWrapFlags Flags);
  Value *advance(Value *Offset, const GEPOperator &GEP, unsigned Lane);
  ValueList castLane(AddrSpaceCastInst &I, unsigned Lane);
  Value *compare(CmpInst::Predicate Predicate, const FatPointer &Left,
                 const FatPointer &Right);
  ValueList pickLanes(Value *Numbers, ArrayRef<FatPointer> Lanes);
  void permute(Instruction &I, function_ref<Value *(ArrayRef<Value *>)> Apply);

  Value *addressOfPiece(Instruction &Whole, uint64_t Position);
  Value *loadPiece(LoadInst &Whole, Part Piece);
  void storePiece(StoreInst &Whole, Value *V, uint64_t Position);
  bool splitsAccess(Instruction &I);

  void visitInstruction(Instruction &I);
  void visitLoadInst(LoadInst &I);
  void visitStoreInst(StoreInst &I);
  void visitAtomicRMWInst(AtomicRMWInst &I) { splitsAccess(I); }
  void visitAtomicCmpXchgInst(AtomicCmpXchgInst &I) { splitsAccess(I); }
  void visitGetElementPtrInst(GetElementPtrInst &I);
  void visitAddrSpaceCastInst(AddrSpaceCastInst &I);
  void visitPtrToIntInst(PtrToIntInst &I);
  void visitPtrToAddrInst(PtrToAddrInst &I);
  void visitIntToPtrInst(IntToPtrInst &I);
  void visitBitCastInst(BitCastInst &I) { define(I, parts(I.getOperand(0))); }
  void visitFreezeInst(FreezeInst &I);
  void visitICmpInst(ICmpInst &I) { Comparisons.push_back(&I); }
  void visitPHINode(PHINode &I);
  void visitSelectInst(SelectInst &I);
  void visitExtractValueInst(ExtractValueInst &I);
  void visitInsertValueInst(InsertValueInst &I);
  void visitExtractElementInst(ExtractElementInst &I);
  void visitInsertElementInst(InsertElementInst &I);
  void visitShuffleVectorInst(ShuffleVectorInst &I);
  void visitReturnInst(ReturnInst &I);
  void visitCallInst(CallInst &I);
  void splitIntrinsic(CallInst &I);
  void splitMakeDescriptor(CallInst &I);
  void splitLoadToLDS(CallInst &I);

  void splitArguments(Function &Lowered);
  void finishPhis();
  void splitDebugRecord(DbgVariableRecord &Record);

public:
  Splitter(Function &F, const DescriptorFormat &Format)
      : F(F), DL(F.getDataLayout()), Format(Format), B(F) {}

  /// Takes the arguments from \p Lowered, which is to receive the body. Leaves
  /// the accesses through fat pointers, none of them of an aggregate.
  void split(Function &Lowered, const DominatorTree &DT);

  /// A value that holds no fat pointer is its only part.
  ValueList parts(Value *V);
  FatPointer pointer(Value *V) { return FatPointer::fromParts(parts(V)); }

  /// Once the accesses are gone, erases the old instructions.
  void finish();
};

/// Replaces each of \p Joins, phis and selects in reverse post-order, that can
/// only ever yield one value by that value.
void removeRedundantJoins(ArrayRef<Instruction *> Joins,
                          const DominatorTree &DT);

} // namespace llvm::bufferptr

#endif // LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_SPLITTER_H
