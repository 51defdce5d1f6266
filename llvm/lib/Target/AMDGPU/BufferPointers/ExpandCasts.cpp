//===- ExpandCasts.cpp ----------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Replaces each cast from a buffer pointer to a plain one by the address that
/// it yields, before the middle end runs. That looks through casts: it would
/// move an unchecked access back into the buffer, or take it for a checked one.
//
//===----------------------------------------------------------------------===//

#include "GCNSubtarget.h"
#include "Resources.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::bufferptr;

PreservedAnalyses AMDGPUExpandBufferCastsPass::run(Function &F,
                                                   FunctionAnalysisManager &) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Cast = dyn_cast<AddrSpaceCastInst>(&I);
    if (!Cast || !isBufferPointer(Cast->getSrcTy()) ||
        isBufferPointer(Cast->getDestTy()))
      continue;
    Builder B(*Cast);
    Value *Source = Cast->getPointerOperand();
    FatPointer P = isFatPointer(Source->getType())
                       ? pointerFromWords(B, toWords(B, Source))
                       : FatPointer{Source, B.getInt32(0)};
    DescriptorFormat Format(TM.getSubtarget<GCNSubtarget>(F));
    Cast->replaceAllUsesWith(castAddress(B, *Cast, Format.address(B, P)));
    Cast->eraseFromParent();
    Changed = true;
  }
  return Changed ? PreservedAnalyses::allInSet<CFGAnalyses>()
                 : PreservedAnalyses::all();
}
