//===- PreAllocateWWMIfUsed.cpp -------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// At -O0, only the pre-allocation of whole-wave registers asks for live
/// intervals a second time, and few functions have any such register. This
/// takes that pass's place, and computes its analyses only when it has work.
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/AMDGPUMCTargetDesc.h"
#include "Pipeline.h"
#include "SIPreAllocateWWMRegs.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/LiveRegMatrix.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/VirtRegMap.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

static bool mayHaveWork(const MachineFunction &MF) {
  // An option and an attribute of this name add the lanes for spilled SGPRs.
  StringRef Spills = "amdgpu-prealloc-sgpr-spill-vgprs";
  if (MF.getFunction().hasFnAttribute(Spills) ||
      cl::getRegisteredOptions().lookup(Spills)->getNumOccurrences())
    return true;
  return any_of(MF, [](const MachineBasicBlock &MBB) {
    return any_of(MBB, [](const MachineInstr &MI) {
      return MI.getOpcode() == AMDGPU::ENTER_STRICT_WWM ||
             MI.getOpcode() == AMDGPU::ENTER_STRICT_WQM;
    });
  });
}

namespace {
class PreAllocateWWMIfUsed : public MachineFunctionPass {
public:
  static char ID;
  PreAllocateWWMIfUsed() : MachineFunctionPass(ID) {}

  StringRef getPassName() const override {
    return "AMDGPU pre-allocate WWM registers, if used";
  }

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (!mayHaveWork(MF))
      return false;
    MachineFunctionAnalysisManager Analyses;
    Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
    Analyses.registerPass([] { return SlotIndexesAnalysis(); });
    Analyses.registerPass([] { return MachineDominatorTreeAnalysis(); });
    Analyses.registerPass([] { return LiveIntervalsAnalysis(); });
    Analyses.registerPass([] { return VirtRegMapAnalysis(); });
    Analyses.registerPass([] { return LiveRegMatrixAnalysis(); });
    SIPreAllocateWWMRegsPass().run(MF, Analyses);
    return true;
  }
};
} // namespace

char PreAllocateWWMIfUsed::ID = 0;

FunctionPass *llvm::createAMDGPUPreAllocateWWMIfUsedPass() {
  return new PreAllocateWWMIfUsed();
}
