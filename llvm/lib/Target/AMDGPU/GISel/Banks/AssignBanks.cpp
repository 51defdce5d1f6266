//===- AssignBanks.cpp ----------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The register bank selection pass. BankVerifier.cpp lists what it ensures.
//
//===----------------------------------------------------------------------===//

#include "BankInference.h"
#include "BankRewriter.h"
#include "Divergence.h"
#include "GISel/Pipeline.h"
#include "LaneMasks.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/InitializePasses.h"

#define DEBUG_TYPE "amdgpu-assign-banks"

using namespace llvm;
using namespace llvm::AMDGPU;

namespace {

class AMDGPUAssignBanks : public MachineFunctionPass {
public:
  static char ID;

  AMDGPUAssignBanks() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override;

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<MachineCycleInfoWrapperPass>();
    AU.addRequired<MachineDominatorTreeWrapperPass>();
    getSelectionDAGFallbackAnalysisUsage(AU);
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  MachineFunctionProperties getRequiredProperties() const override {
    return MachineFunctionProperties().setIsSSA().setLegalized();
  }

  MachineFunctionProperties getSetProperties() const override {
    return MachineFunctionProperties().setRegBankSelected();
  }

  MachineFunctionProperties getClearedProperties() const override {
    return MachineFunctionProperties().setNoPHIs();
  }
};

} // namespace

bool AMDGPUAssignBanks::runOnMachineFunction(MachineFunction &MF) {
  if (MF.getProperties().hasFailedISel())
    return false;
  auto &Cycles = getAnalysis<MachineCycleInfoWrapperPass>().getCycleInfo();
  auto &DT = getAnalysis<MachineDominatorTreeWrapperPass>().getDomTree();

  hoistRejoins(MF);
  releaseRegisterClasses(MF);
  std::optional<MachineUniformityInfo> Uniformity;
  std::optional<Divergence> Known;
  auto FindDivergence = [&] {
    Known.emplace(MF, Uniformity.emplace(computeMachineUniformityInfo(
                          MF, Cycles, DT, /*HasBranchDivergence=*/true)));
  };
  FindDivergence();
  if (avoidWaterfalls(MF, *Known)) {
    DT.recalculate(MF);
    Cycles.clear();
    Cycles.compute(MF);
    FindDivergence();
  }
  const Divergence &Values = *Known;
  SmallVector<WaterfallPlan, 0> Plans = planWaterfalls(MF, Values, Cycles);
  inferBanks(MF, Values);

  BankBuilder B(MF, Values);
  SmallVector<Waterfall, 0> Loops = rewriteForBanks(B, Plans);
  Values.pinExitCopies(MF);
  mergeLaneMasks(MF, Values, DT);
  emitWaterfalls(Loops, B);
  return true;
}

char AMDGPUAssignBanks::ID = 0;

INITIALIZE_PASS_BEGIN(AMDGPUAssignBanks, DEBUG_TYPE,
                      "AMDGPU assign register banks", false, false)
INITIALIZE_PASS_DEPENDENCY(MachineCycleInfoWrapperPass)
INITIALIZE_PASS_DEPENDENCY(MachineDominatorTreeWrapperPass)
INITIALIZE_PASS_END(AMDGPUAssignBanks, DEBUG_TYPE,
                    "AMDGPU assign register banks", false, false)

FunctionPass *llvm::createAMDGPUAssignBanksPass() {
  return new AMDGPUAssignBanks();
}
