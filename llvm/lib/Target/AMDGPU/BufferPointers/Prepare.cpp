//===- Prepare.cpp --------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Deals with what the generic IR passes of the code generator would get wrong
/// for buffer pointers, or leave undone.
//
//===----------------------------------------------------------------------===//

#include "Accesses.h"
#include "FunctionAnalyses.h"
#include "GCNSubtarget.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::bufferptr;

/// The same place as \p P, in a buffer that is made of whole aligned words.
static Value *widenToWords(IRBuilderBase &B, const DescriptorFormat &Format,
                           const FatPointer &P, Type *Ty) {
  Value *Base = Format.read(B, P.Descriptor, Format.Base);
  Value *Before = B.CreateAnd(Base, 3);
  Value *Size = Format.read(B, P.Descriptor, Format.Records);
  Size = B.CreateAdd(B.CreateAdd(Size, Before), B.getInt64(3));
  Size = B.CreateBinaryIntrinsic(Intrinsic::umin, Size, B.getInt64(UINT32_MAX));
  Value *Wide =
      Format.write(B, P.Descriptor, Format.Base, B.CreateSub(Base, Before));
  Wide = Format.write(B, Wide, Format.Records, B.CreateAnd(Size, ~3ull));
  Value *Offset = B.CreateAdd(P.Offset, B.CreateTrunc(Before, B.getInt32Ty()));
  return B.CreatePtrAdd(B.CreateAddrSpaceCast(Wide, Ty), Offset);
}

/// The atomic expansion updates the word around a byte or a half, which may
/// straddle an end of the buffer, and finds it from the offset alone. So check
/// the bytes here, and give it a pointer whose offset is aligned as its
/// address.
static bool checkSubwordAtomic(Instruction &I, unsigned Bytes,
                               const DescriptorFormat &Format) {
  Builder B(I);
  Value *Pointer = I.getOperand(0);
  FatPointer P = pointerFromWords(B, toWords(B, Pointer));
  Value *Inside = Format.isInBounds(B, P, Bytes);
  if (!Inside)
    return true;
  // Records start anywhere, so no one descriptor would do for all lanes.
  I.setOperand(0, P.Index
                      ? B.CreateIntToPtr(Format.address(B, P),
                                         B.getPtrTy(AMDGPUAS::GLOBAL_ADDRESS))
                      : widenToWords(B, Format, P, Pointer->getType()));

  Value *Outside = Constant::getNullValue(I.getType());
  if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
    Outside = B.CreateInsertValue(
        Outside, B.CreateIsNull(Exchange->getCompareOperand()), 1);
  BasicBlock *Head = I.getParent();
  Instruction *Then =
      SplitBlockAndInsertIfThen(Inside, I.getIterator(), /*Unreachable=*/false);
  PHINode *Result = PHINode::Create(I.getType(), 2, "", I.getIterator());
  I.replaceAllUsesWith(Result);
  I.moveBefore(Then->getIterator());
  Result->addIncoming(&I, I.getParent());
  Result->addIncoming(Outside, Head);
  return true;
}

static bool prepareAtomic(Instruction &I, const TargetMachine &TM) {
  // The atomic expansion would report this without a source line.
  if (!checkAtomicSize(I)) {
    if (!I.use_empty())
      I.replaceAllUsesWith(PoisonValue::get(I.getType()));
    I.eraseFromParent();
    return true;
  }
  unsigned Bytes = MemoryLocation::get(&I).Size.getValue();
  if (Bytes >= 4 || isa<LoadInst, StoreInst>(I) ||
      !isFatPointer(I.getOperand(0)->getType()))
    return false;
  DescriptorFormat Format(TM.getSubtarget<GCNSubtarget>(*I.getFunction()));
  return checkSubwordAtomic(I, Bytes, Format);
}

/// A masked access is later split into a branch for each element. This puts one
/// wide access ahead of that, for when all are enabled.
static bool addFullMaskPath(IntrinsicInst &Call) {
  bool IsLoad = Call.getIntrinsicID() == Intrinsic::masked_load;
  unsigned PointerNumber = IsLoad ? 0 : 1;
  Value *Pointer = Call.getArgOperand(PointerNumber);
  Value *Mask = Call.getArgOperand(PointerNumber + 1);
  if (isa<Constant>(Mask))
    return false;

  IRBuilder<> B(&Call);
  Instruction *Full, *Partial;
  BasicBlock::iterator Next = std::next(Call.getIterator());
  Value *Bits = B.CreateBitCast(
      Mask, B.getIntNTy(Mask->getType()->getPrimitiveSizeInBits()));
  Value *All = B.CreateIsNull(B.CreateNot(Bits));
  SplitBlockAndInsertIfThenElse(All, Call.getIterator(), &Full, &Partial);
  Call.moveBefore(Partial->getIterator());

  B.SetInsertPoint(Full);
  Align Alignment = Call.getParamAlign(PointerNumber).valueOrOne();
  Instruction *Wide;
  if (IsLoad)
    Wide = B.CreateAlignedLoad(Call.getType(), Pointer, Alignment);
  else
    Wide = B.CreateAlignedStore(Call.getArgOperand(0), Pointer, Alignment);
  Wide->copyMetadata(Call);
  if (IsLoad) {
    PHINode *Result =
        PHINode::Create(Call.getType(), 2, "", Next->getParent()->begin());
    Call.replaceAllUsesWith(Result);
    Result->addIncoming(Wide, Wide->getParent());
    Result->addIncoming(&Call, Call.getParent());
  }
  return true;
}

/// The expansion of variadic calls packs the arguments at multiples of 4.
static bool expandVAArg(VAArgInst &I) {
  IRBuilder<> B(&I);
  Value *Slot = B.CreateLoad(B.getPtrTy(), I.getPointerOperand());
  uint64_t Size = alignTo(I.getDataLayout().getTypeAllocSize(I.getType()), 4);
  B.CreateStore(B.CreatePtrAdd(Slot, B.getInt64(Size)), I.getPointerOperand());
  I.replaceAllUsesWith(B.CreateAlignedLoad(I.getType(), Slot, Align(4)));
  I.eraseFromParent();
  return true;
}

static bool needsPreparing(const Instruction &I) {
  if (I.isAtomic())
    return !isa<FenceInst>(I) &&
           isBufferPointer(I.getOperand(isa<StoreInst>(I))->getType());
  if (isa<VAArgInst>(I))
    return holds(I.getType(), isBufferPointer);
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call)
    return false;
  bool IsStore = Call->getIntrinsicID() == Intrinsic::masked_store;
  return (IsStore || Call->getIntrinsicID() == Intrinsic::masked_load) &&
         isFatPointer(Call->getArgOperand(IsStore)->getType());
}

static bool prepare(Module &M, const TargetMachine &TM) {
  SmallVector<Instruction *> Work;
  SmallSetVector<Function *, 4> Promotable;
  for (Function &F : M) {
    for (Instruction &I : instructions(F)) {
      if (needsPreparing(I))
        Work.push_back(&I);
      if (movesBufferPointer(I) && !F.hasOptNone() &&
          TM.getOptLevel() != CodeGenOptLevel::None)
        Promotable.insert(&F);
    }
  }
  bool Changed = false;
  for (Instruction *I : Work) {
    if (I->isAtomic())
      Changed |= prepareAtomic(*I, TM);
    else if (auto *Arg = dyn_cast<VAArgInst>(I))
      Changed |= expandVAArg(*Arg);
    else
      Changed |= addFullMaskPath(cast<IntrinsicInst>(*I));
  }
  for (Function *F : Promotable) {
    FunctionAnalysisManager Analyses = AMDGPU::makeAnalyses(TM);
    Changed |=
        !AMDGPUPromoteBufferPointersPass().run(*F, Analyses).areAllPreserved();
  }
  return Changed;
}

PreservedAnalyses
AMDGPUPrepareBufferPointersPass::run(Module &M, ModuleAnalysisManager &) {
  return prepare(M, TM) ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

namespace {
struct PrepareLegacy : ModulePass {
  static inline char ID = 0;
  const TargetMachine &TM;
  explicit PrepareLegacy(const TargetMachine &TM) : ModulePass(ID), TM(TM) {}
  StringRef getPassName() const override { return "Prepare buffer pointers"; }
  bool runOnModule(Module &M) override { return prepare(M, TM); }
};
} // namespace

ModulePass *
llvm::createAMDGPUPrepareBufferPointersPass(const TargetMachine &TM) {
  return new PrepareLegacy(TM);
}
