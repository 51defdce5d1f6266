//===- Transfers.cpp ------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Expands memcpy, memmove and memset on fat pointers into loads and stores.
//
//===----------------------------------------------------------------------===//

#include "Transfers.h"
#include "AMDGPU.h"
#include "Accesses.h"
#include "GCNSubtarget.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::bufferptr;

/// The most bytes that are moved without a loop.
static constexpr uint64_t MaxUnrolledBytes = 128;

namespace {
class TransferExpander {
  AnyMemIntrinsic &Transfer;
  IRBuilder<> B;
  Value *Dest, *Source = nullptr, *Length;
  Align DestAlign, SourceAlign;
  bool MayOverlap = false;
  /// The code being emitted runs only if the whole range is in bounds.
  bool Checked = false;

  Type *getChunkType(unsigned Bytes);
  Value *getAddress(Value *Base, Value *Position);
  void copyProperties(Instruction &Access);
  Value *read(Value *Position, uint64_t Multiple, unsigned Bytes);
  void write(Value *Chunk, Value *Position, uint64_t Multiple);
  void emitUnrolled(uint64_t Begin, uint64_t End);
  void emitLoop(Value *Begin, Value *End, unsigned Step, bool Backward);
  void emitLoops(ArrayRef<unsigned> Steps, bool Backward);
  void emitTransfer(ArrayRef<unsigned> Steps);
  BranchInst *emitChoice(Value *Condition, function_ref<void(bool)> EmitSide);
  bool needsCheck(Value *Pointer, Align Alignment) const;

public:
  explicit TransferExpander(AnyMemIntrinsic &Transfer);
  std::optional<RangeCheck> run(const GCNSubtarget &ST);
};
} // namespace

TransferExpander::TransferExpander(AnyMemIntrinsic &Transfer)
    : Transfer(Transfer), B(&Transfer), Dest(Transfer.getRawDest()),
      Length(B.CreateZExtOrTrunc(Transfer.getLength(), B.getInt32Ty())),
      DestAlign(Transfer.getDestAlign().valueOrOne()) {
  if (auto *Copy = dyn_cast<AnyMemTransferInst>(&Transfer)) {
    Source = Copy->getRawSource();
    SourceAlign = Copy->getSourceAlign().valueOrOne();
    MayOverlap = isa<AnyMemMoveInst>(Copy) &&
                 AMDGPU::addrspacesMayAlias(Copy->getDestAddressSpace(),
                                            Copy->getSourceAddressSpace());
  }
}

Type *TransferExpander::getChunkType(unsigned Bytes) {
  return Transfer.isAtomic() ? B.getIntNTy(8 * Bytes) : getPieceType(B, Bytes);
}

Value *TransferExpander::getAddress(Value *Base, Value *Position) {
  if (auto *Known = dyn_cast<ConstantInt>(Position))
    return pointInto(B, Base, Known->getZExtValue());
  Type *IndexTy = getLayout(B).getIndexType(Base->getType());
  return B.CreatePtrAdd(Base, B.CreateZExt(Position, IndexTy));
}

void TransferExpander::copyProperties(Instruction &Access) {
  Access.copyMetadata(Transfer,
                      {LLVMContext::MD_alias_scope, LLVMContext::MD_noalias,
                       LLVMContext::MD_nontemporal, LLVMContext::MD_tbaa});
  if (Checked)
    markInBounds(Access);
}

/// \p Position is a multiple of \p Multiple.
Value *TransferExpander::read(Value *Position, uint64_t Multiple,
                              unsigned Bytes) {
  Type *Ty = getChunkType(Bytes);
  if (!Source) {
    Type *Element = Ty->getScalarType();
    Value *Byte = cast<AnyMemSetInst>(Transfer).getValue();
    APInt Ones = APInt::getSplat(Element->getIntegerBitWidth(), APInt(8, 1));
    Value *Fill = B.CreateMul(B.CreateZExt(Byte, Element), B.getInt(Ones));
    return Ty == Element ? Fill : B.CreateVectorSplat(Bytes / 4, Fill);
  }
  LoadInst *Load = B.CreateAlignedLoad(Ty, getAddress(Source, Position),
                                       commonAlignment(SourceAlign, Multiple),
                                       Transfer.isVolatile());
  if (Transfer.isAtomic())
    Load->setAtomic(AtomicOrdering::Unordered);
  copyProperties(*Load);
  return Load;
}

void TransferExpander::write(Value *Chunk, Value *Position, uint64_t Multiple) {
  StoreInst *Store = B.CreateAlignedStore(Chunk, getAddress(Dest, Position),
                                          commonAlignment(DestAlign, Multiple),
                                          Transfer.isVolatile());
  if (Transfer.isAtomic())
    Store->setAtomic(AtomicOrdering::Unordered);
  copyProperties(*Store);
}

/// Reads everything before it writes, so the ranges may overlap.
void TransferExpander::emitUnrolled(uint64_t Begin, uint64_t End) {
  SmallVector<std::pair<Value *, uint64_t>> Chunks;
  for (uint64_t Position = Begin; Position < End;) {
    uint64_t Left = std::min<uint64_t>(End - Position, 16);
    unsigned Bytes = Left >= 4 ? alignDown(Left, 4) : bit_floor(Left);
    Chunks.emplace_back(read(B.getInt32(Position), Position, Bytes), Position);
    Position += Bytes;
  }
  for (auto [Chunk, Position] : Chunks)
    write(Chunk, B.getInt32(Position), Position);
}

void TransferExpander::emitLoop(Value *Begin, Value *End, unsigned Step,
                                bool Backward) {
  Value *HasWork = B.CreateICmpNE(Begin, End);
  if (HasWork == B.getFalse())
    return;
  Instruction *Next = &*B.GetInsertPoint();
  BasicBlock *Before = B.GetInsertBlock();
  BasicBlock *After = Before->splitBasicBlock(Next, "transfer.done");
  BasicBlock *Loop = BasicBlock::Create(B.getContext(), "transfer.loop",
                                        Before->getParent(), After);
  Before->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Before);
  if (HasWork == B.getTrue())
    B.CreateBr(Loop);
  else
    B.CreateCondBr(HasWork, Loop, After);

  B.SetInsertPoint(Loop);
  PHINode *Reached = B.CreatePHI(B.getInt32Ty(), 2);
  Value *Stepped = Backward ? B.CreateSub(Reached, B.getInt32(Step))
                            : B.CreateAdd(Reached, B.getInt32(Step));
  Value *Position = Backward ? Stepped : Reached;
  write(read(Position, Step, Step), Position, Step);
  B.CreateCondBr(B.CreateICmpNE(Stepped, Backward ? Begin : End), Loop, After);
  Reached->addIncoming(Backward ? End : Begin, Before);
  Reached->addIncoming(Stepped, Loop);
  B.SetInsertPoint(Next);
}

/// Each step, from the widest, takes what the one before it left over.
void TransferExpander::emitLoops(ArrayRef<unsigned> Steps, bool Backward) {
  ValueList Bounds{B.getInt32(0)};
  for (unsigned Step : Steps)
    Bounds.push_back(Step == 1 ? Length : B.CreateAnd(Length, -Step));
  for (unsigned Turn : seq(Steps.size())) {
    unsigned Number = Backward ? Steps.size() - 1 - Turn : Turn;
    Value *Begin = Bounds[Number], *End = Bounds[Number + 1];
    if (Number && isa<ConstantInt>(Length))
      emitUnrolled(cast<ConstantInt>(Begin)->getZExtValue(),
                   cast<ConstantInt>(End)->getZExtValue());
    else
      emitLoop(Begin, End, Steps[Number], Backward);
  }
}

BranchInst *TransferExpander::emitChoice(Value *Condition,
                                         function_ref<void(bool)> EmitSide) {
  Instruction *Next = &*B.GetInsertPoint(), *Then, *Else;
  BasicBlock *Head = B.GetInsertBlock();
  SplitBlockAndInsertIfThenElse(Condition, Next->getIterator(), &Then, &Else);
  for (Instruction *Side : {Then, Else}) {
    B.SetInsertPoint(Side);
    EmitSide(Side == Then);
  }
  B.SetInsertPoint(Next);
  return cast<BranchInst>(Head->getTerminator());
}

void TransferExpander::emitTransfer(ArrayRef<unsigned> Steps) {
  auto *Known = dyn_cast<ConstantInt>(Length);
  if (Steps.size() > 1 && Known && Known->getZExtValue() <= MaxUnrolledBytes)
    return emitUnrolled(0, Known->getZExtValue());
  if (!MayOverlap)
    return emitLoops(Steps, /*Backward=*/false);

  // In 32 bits, an offset before the start of a buffer counts as negative.
  auto LowAddress = [&](Value *Pointer) {
    if (isFatPointer(Pointer->getType()))
      Pointer = B.Insert(new AddrSpaceCastInst(Pointer, B.getPtrTy()));
    return B.CreatePtrToInt(Pointer, B.getInt32Ty());
  };
  Value *DestAddress = LowAddress(Dest);
  Value *Distance = B.CreateSub(DestAddress, LowAddress(Source));
  emitChoice(B.CreateICmpSGT(Distance, B.getInt32(0)),
             [&](bool Backward) { emitLoops(Steps, Backward); });
}

/// Without a check, the lowering of each access splits it as far as its
/// alignment demands. That is good enough if it leaves few pieces.
bool TransferExpander::needsCheck(Value *Pointer, Align Alignment) const {
  if (!Pointer || !isFatPointer(Pointer->getType()))
    return false;
  auto *Known = dyn_cast<ConstantInt>(Length);
  if (!Known || Known->getZExtValue() > MaxUnrolledBytes)
    return true;
  if (Alignment >= 16 || (Alignment >= 4 && isInBoundsGEP(Pointer)))
    return false;
  return Known->getZExtValue() > 4 * Alignment.value();
}

std::optional<RangeCheck> TransferExpander::run(const GCNSubtarget &ST) {
  if (Transfer.isAtomic()) {
    emitTransfer(Transfer.getElementSizeInBytes());
    return std::nullopt;
  }
  static constexpr unsigned WideSteps[] = {16, 4, 1};
  if (ST.hasRelaxedBufferOOBMode() ||
      (!needsCheck(Dest, DestAlign) && !needsCheck(Source, SourceAlign))) {
    emitTransfer(WideSteps);
    return std::nullopt;
  }
  RangeCheck Check;
  Check.Branch = emitChoice(PoisonValue::get(B.getInt1Ty()), [&](bool Inside) {
    Checked = Inside;
    emitTransfer(Inside ? ArrayRef(WideSteps)
                        : ArrayRef(WideSteps).take_back());
  });
  for (Value *Pointer : {Dest, Source})
    if (Pointer && isFatPointer(Pointer->getType()))
      Check.Pointers.push_back(Pointer);
  Check.Length = Length;
  return Check;
}

std::optional<RangeCheck> bufferptr::expandTransfer(AnyMemIntrinsic &Transfer,
                                                    const GCNSubtarget &ST) {
  std::optional<RangeCheck> Check = TransferExpander(Transfer).run(ST);
  Transfer.eraseFromParent();
  return Check;
}
