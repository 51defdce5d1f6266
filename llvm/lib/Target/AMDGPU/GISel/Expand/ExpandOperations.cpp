//===- ExpandOperations.cpp -----------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The IR pass that applies the expansions, shortly before instruction
/// selection.
//
//===----------------------------------------------------------------------===//

#include "Expansions.h"
#include "GCNSubtarget.h"
#include "GISel/Pipeline.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/InitializePasses.h"
#include "llvm/Target/TargetMachine.h"

#define DEBUG_TYPE "amdgpu-expand-operations"

using namespace llvm;
using namespace llvm::AMDGPU;

namespace {

class AMDGPUExpandOperations : public FunctionPass {
public:
  static char ID;

  AMDGPUExpandOperations() : FunctionPass(ID) {}

  StringRef getPassName() const override { return "AMDGPU Expand Operations"; }

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
    AU.setPreservesCFG();
  }

  bool runOnFunction(Function &F) override;
};

} // namespace

/// SelectionDAG lowers most of these operations itself, and so stays a second
/// opinion on them.
static bool isMissingInSelectionDAG(const Instruction &I) {
  switch (getIntrinsic(I)) {
  case Intrinsic::modf:
  case Intrinsic::set_fpmode:
    return true;
  case Intrinsic::amdgcn_s_buffer_load:
    return I.getDataLayout().getTypeSizeInBits(I.getType()) % 32 &&
           I.getType()->isVectorTy();
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return I.getType()->getScalarSizeInBits() > 64;
  default:
    return false;
  }
}

static Value *expand(Instruction &I, ExpansionBuilder &B) {
  B.SetInsertPoint(&I);
  B.setFastMathFlags(isa<FPMathOperator>(I) ? I.getFastMathFlags()
                                            : FastMathFlags());
  for (auto *Expansion :
       {expandMove, expandVectorOperation, expandFloatEnvironment, expandBFloat,
        expandConversion, expandMath, expandInlineAsm})
    if (Value *Result = Expansion(I, B))
      return Result;
  return nullptr;
}

/// Adds a terminator that can be compiled, and has the same successors.
static void keepEdges(IndirectBrInst &Branch) {
  IRBuilder<> B(&Branch);
  if (!Branch.getNumDestinations()) {
    B.CreateUnreachable();
    return;
  }
  SwitchInst *Switch = B.CreateSwitch(B.getInt32(0), Branch.getDestination(0));
  for (unsigned Index : seq(1u, Branch.getNumDestinations()))
    Switch->addCase(B.getInt32(Index), Branch.getDestination(Index));
}

bool AMDGPUExpandOperations::runOnFunction(Function &F) {
  const auto &TM = getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
  const auto &ST = TM.getSubtarget<GCNSubtarget>(F);
  bool ForGlobalISel = TM.Options.EnableGlobalISel;
  SmallVector<Instruction *> Worklist;
  ExpansionBuilder B(F.getContext(), ST, Worklist);

  bool Changed = moveDivergentAsmInputsToVGPRs(F, TM);
  auto Replace = [&](Instruction &I, Value *New) {
    if (!I.getType()->isVoidTy())
      I.replaceAllUsesWith(New ? New : PoisonValue::get(I.getType()));
    if (isa<IndirectBrInst>(I))
      keepEdges(cast<IndirectBrInst>(I));
    I.eraseFromParent();
    Changed = true;
  };

  for (Instruction &Original : make_early_inc_range(instructions(F))) {
    bool Expands = ForGlobalISel || isMissingInSelectionDAG(Original);
    Worklist.push_back(&Original);
    while (!Worklist.empty()) {
      Instruction &I = *Worklist.pop_back_val();
      if (diagnoseUnsupported(I, ST, ForGlobalISel))
        Replace(I, nullptr);
      else if (Value *New = Expands ? expand(I, B) : nullptr)
        Replace(I, New);
    }
  }
  return Changed;
}

char AMDGPUExpandOperations::ID = 0;

INITIALIZE_PASS_BEGIN(AMDGPUExpandOperations, DEBUG_TYPE,
                      "AMDGPU Expand Operations", false, false)
INITIALIZE_PASS_DEPENDENCY(TargetPassConfig)
INITIALIZE_PASS_END(AMDGPUExpandOperations, DEBUG_TYPE,
                    "AMDGPU Expand Operations", false, false)

FunctionPass *llvm::createAMDGPUExpandOperationsPass() {
  return new AMDGPUExpandOperations();
}
