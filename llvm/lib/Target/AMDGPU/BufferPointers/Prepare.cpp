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
#include "Analyses.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::bufferptr;

/// The atomic expansion would report it without a source line.
static bool rejectAtomic(Instruction &I) {
  if (checkAtomicSize(I))
    return false;
  if (!I.use_empty())
    I.replaceAllUsesWith(PoisonValue::get(I.getType()));
  I.eraseFromParent();
  return true;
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
      Changed |= rejectAtomic(*I);
    else if (auto *Arg = dyn_cast<VAArgInst>(I))
      Changed |= expandVAArg(*Arg);
    else
      Changed |= addFullMaskPath(cast<IntrinsicInst>(*I));
  }
  for (Function *F : Promotable) {
    FunctionAnalysisManager Analyses = makeAnalyses(TM);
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
