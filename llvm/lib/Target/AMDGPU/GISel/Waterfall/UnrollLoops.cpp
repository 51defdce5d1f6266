//===- UnrollLoops.cpp ----------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Unrolls the short loops in IR that access memory through a divergent
/// descriptor, so that the accesses of several iterations share a waterfall
/// loop.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUInstrInfo.h"
#include "FunctionAnalyses.h"
#include "GISel/Pipeline.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/InitializePasses.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

#define DEBUG_TYPE "amdgpu-unroll-waterfalls"

using namespace llvm;

/// Limits on an unrolled loop: its iterations, its instructions, and the bytes
/// that its accesses hold in registers at once.
static constexpr unsigned MaxCopies = 4;
static constexpr unsigned MaxInstructions = 160;
static constexpr unsigned MaxBytes = 64;

namespace {

class AMDGPUUnrollWaterfalls : public FunctionPass {
public:
  static char ID;

  AMDGPUUnrollWaterfalls() : FunctionPass(ID) {}

  bool runOnFunction(Function &F) override;

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
  }
};

} // namespace

/// The descriptor of a buffer or image load or store, or null.
static const Use *getDescriptor(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  const AMDGPU::RsrcIntrinsic *Info =
      Call ? AMDGPU::lookupRsrcIntrinsic(Call->getIntrinsicID()) : nullptr;
  return Info ? &Call->getArgOperandUse(Info->RsrcArg) : nullptr;
}

/// What surely ends a group of accesses.
static bool preventsFusion(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return I.isAtomic() || I.isVolatile();
  return !isa<IntrinsicInst>(Call) || Call->isConvergent() ||
         (Call->mayWriteToMemory() && !Call->onlyWritesMemory() &&
          !Call->onlyAccessesInaccessibleMemory());
}

/// How many iterations of \p L should share a waterfall loop.
static unsigned chooseCopies(const Loop &L, UniformityInfo &Uniformity) {
  const BasicBlock &Body = *L.getHeader();
  // Lanes with different counts would all wait for the longest remainder too.
  if (L.getNumBlocks() != 1 || hasUnrollTransformation(&L) & TM_Disable ||
      Uniformity.hasDivergentTerminator(Body) || any_of(Body, preventsFusion))
    return 1;

  uint64_t Bytes = 0;
  for (const Instruction &I : Body) {
    const Use *Descriptor = getDescriptor(I);
    if (!Descriptor || !Uniformity.isDivergentUse(*Descriptor))
      continue;
    if (!L.isLoopInvariant(Descriptor->get()))
      return 1;
    const Value *Data = I.getType()->isVoidTy() ? I.getOperand(0) : &I;
    Bytes += alignTo(I.getDataLayout().getTypeStoreSize(Data->getType()), 4);
  }
  if (!Bytes)
    return 1;
  return bit_floor(std::min<uint64_t>(
      {MaxCopies, MaxBytes / Bytes, MaxInstructions / Body.size()}));
}

bool AMDGPUUnrollWaterfalls::runOnFunction(Function &F) {
  if (skipFunction(F) || F.hasOptSize() || F.size() == 1 ||
      none_of(instructions(F), getDescriptor))
    return false;
  FunctionAnalysisManager Analyses = AMDGPU::makeAnalyses(
      getAnalysis<TargetPassConfig>().getTM<TargetMachine>());
  DominatorTree &DT = Analyses.getResult<DominatorTreeAnalysis>(F);
  LoopInfo Loops(DT);
  SmallVector<std::pair<Loop *, unsigned>> Chosen;
  for (Loop *L : Loops.getLoopsInPreorder())
    if (unsigned Copies =
            chooseCopies(*L, Analyses.getResult<UniformityInfoAnalysis>(F));
        Copies > 1)
      Chosen.emplace_back(L, Copies);
  if (Chosen.empty())
    return false;

  AssumptionCache &AC = Analyses.getResult<AssumptionAnalysis>(F);
  ScalarEvolution SE(F, Analyses.getResult<TargetLibraryAnalysis>(F), AC, DT,
                     Loops);
  for (auto [L, Copies] : Chosen) {
    simplifyLoop(L, &DT, &Loops, &SE, &AC, nullptr, /*PreserveLCSSA=*/false);
    formLCSSARecursively(*L->getOutermostLoop(), DT, &Loops, &SE);
    UnrollLoopOptions Options{};
    Options.Count = Copies;
    Options.Runtime = SE.getSmallConstantTripMultiple(L) % Copies != 0;
    Options.SCEVExpansionBudget = SCEVCheapExpansionBudget;
    UnrollLoop(L, Options, &Loops, &SE, &DT, &AC,
               &Analyses.getResult<TargetIRAnalysis>(F), /*ORE=*/nullptr,
               /*PreserveLCSSA=*/true);
  }
  return true;
}

char AMDGPUUnrollWaterfalls::ID = 0;

INITIALIZE_PASS_BEGIN(AMDGPUUnrollWaterfalls, DEBUG_TYPE,
                      "AMDGPU unroll loops for waterfalls", false, false)
INITIALIZE_PASS_DEPENDENCY(TargetPassConfig)
INITIALIZE_PASS_END(AMDGPUUnrollWaterfalls, DEBUG_TYPE,
                    "AMDGPU unroll loops for waterfalls", false, false)

FunctionPass *llvm::createAMDGPUUnrollWaterfallsPass() {
  return new AMDGPUUnrollWaterfalls();
}
