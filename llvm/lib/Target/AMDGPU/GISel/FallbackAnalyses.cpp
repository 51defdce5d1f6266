//===- FallbackAnalyses.cpp -----------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The pass manager runs SelectionDAG's analyses for every function, although
/// SelectionDAG then skips those that GlobalISel selected. These stand-ins have
/// the IDs of the analyses, and skip the same functions.
//
//===----------------------------------------------------------------------===//

#include "FallbackAnalyses.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineModuleInfo.h"

using namespace llvm;

namespace {

/// No later pass sees a result that was skipped: the selector, which comes
/// next, preserves none of these.
template <typename Analysis> class UnlessSelected : public Analysis {
public:
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<MachineModuleInfoWrapperPass>();
    Analysis::getAnalysisUsage(AU);
  }

  bool runOnFunction(Function &F) override {
    auto &Module = this->template getAnalysis<MachineModuleInfoWrapperPass>();
    const MachineFunction *MF = Module.getMMI().getMachineFunction(F);
    if (MF && MF->getProperties().hasSelected())
      return false;
    return Analysis::runOnFunction(F);
  }
};

} // namespace

SmallVector<Pass *, 4> AMDGPU::createFallbackAnalyses(CodeGenOptLevel Level) {
  SmallVector<Pass *, 4> Passes = {
      new UnlessSelected<CycleInfoWrapperPass>(),
      new UnlessSelected<UniformityInfoWrapperPass>()};
  if (Level != CodeGenOptLevel::None)
    Passes.append({new UnlessSelected<PostDominatorTreeWrapperPass>(),
                   new UnlessSelected<BranchProbabilityInfoWrapperPass>()});
  return Passes;
}
