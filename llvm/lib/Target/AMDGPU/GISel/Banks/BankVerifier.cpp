//===- BankVerifier.cpp ---------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Checks what holds from bank selection until instruction selection:
///
/// - An s1 is a lane mask, and a lane mask is an s1. No generic phi has one.
/// - Scalar results come from operations that have a scalar form.
/// - Each operand is in the bank that the rules ask for.
/// - No copy goes from a vector to a scalar, or into or out of a lane mask.
/// - No scalar or unmerged lane mask leaves a divergent loop, except exec
/// masks.
//
//===----------------------------------------------------------------------===//

#include "BankRules.h"
#include "GCNSubtarget.h"
#include "GISel/Pipeline.h"
#include "llvm/CodeGen/MachineCycleAnalysis.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/InitializePasses.h"

#define DEBUG_TYPE "amdgpu-verify-banks"

using namespace llvm;
using namespace llvm::AMDGPU;

namespace {

class BankVerifier {
public:
  BankVerifier(const MachineFunction &MF, const MachineCycleInfo &Cycles)
      : MF(MF), MRI(MF.getRegInfo()), ST(MF.getSubtarget<GCNSubtarget>()),
        Cycles(Cycles), ControlMasks(findControlMasks(MF)) {}

  /// Prints each fault, and returns whether there was none.
  bool run();

private:
  void check(bool Holds, const char *Fault, const MachineInstr &MI);
  void checkResults(const MachineInstr &MI);
  void checkCopy(const MachineInstr &MI);
  void checkOperands(const MachineInstr &MI);
  bool isSameInEachTurn(const MachineInstr &MI, const MachineCycle &Loop) const;
  void checkLoopExits(const MachineInstr &MI);

  const MachineFunction &MF;
  const MachineRegisterInfo &MRI;
  const GCNSubtarget &ST;
  const MachineCycleInfo &Cycles;
  DenseSet<Register> ControlMasks;
  SmallPtrSet<const MachineCycle *, 8> DivergentLoops;
  SmallPtrSet<const MachineCycle *, 8> Waterfalls;
  bool IsValid = true;
};

class AMDGPUVerifyBanks : public MachineFunctionPass {
public:
  static char ID;

  AMDGPUVerifyBanks() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    auto &Cycles = getAnalysis<MachineCycleInfoWrapperPass>().getCycleInfo();
    if (!MF.getProperties().hasFailedISel() && !BankVerifier(MF, Cycles).run())
      reportFatalInternalError("bad register banks in " + MF.getName());
    return false;
  }

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<MachineCycleInfoWrapperPass>();
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
};

} // namespace

void BankVerifier::check(bool Holds, const char *Fault,
                         const MachineInstr &MI) {
  if (!Holds)
    errs() << "*** Bad register banks: " << Fault << ": " << MI;
  IsValid &= Holds;
}

void BankVerifier::checkResults(const MachineInstr &MI) {
  for (const MachineOperand &Def : MI.defs()) {
    if (!isGenericReg(Def.getReg(), MRI))
      continue;
    bool IsMask = getBank(Def.getReg(), MRI) == Bank::LaneMask;
    check(IsMask == (MRI.getType(Def.getReg()) == LLT::scalar(1)),
          "only an s1 is a lane mask, and every s1 is", MI);
    check(!IsMask || !MI.isPHI(), "lane masks are not merged", MI);
  }
}

void BankVerifier::checkCopy(const MachineInstr &MI) {
  auto [Dst, Src] = MI.getFirst2Regs();
  Bank To = getBank(Dst, MRI), From = getBank(Src, MRI);
  if (To == Bank::Scalar)
    check(From == To || (From == Bank::LaneMask && !isGenericReg(Dst, MRI)),
          "copy to a scalar", MI);
  else if (To == Bank::LaneMask)
    check(From == To || !isGenericReg(Src, MRI), "copy to a lane mask", MI);
  else
    check(From != Bank::LaneMask, "copy from a lane mask", MI);
}

void BankVerifier::checkOperands(const MachineInstr &MI) {
  bool HasResult =
      MI.getNumExplicitDefs() && MI.getOperand(0).getReg().isVirtual();
  Bank Result =
      HasResult ? getBank(MI.getOperand(0).getReg(), MRI) : Bank::Vector;
  ScalarForm Form = getScalarForm(MI, ST);
  check(Result != Bank::Scalar || Form != ScalarForm::None, "no scalar form",
        MI);

  OperandNeeds Needs = getOperandNeeds(MI, ST);
  for (const MachineOperand &Op : MI.explicit_uses()) {
    if (!Op.isReg() || !Op.getReg().isVirtual())
      continue;
    Bank Actual = getBank(Op.getReg(), MRI);
    unsigned Index = Op.getOperandNo();
    if (MI.isPHI())
      check(Actual == Result, "phi of mixed banks", MI);
    else if ((Result == Bank::Scalar && Form == ScalarForm::Optional) ||
             OperandNeeds::has(Needs.scalar(), Index))
      check(Actual == Bank::Scalar, "operand must be scalar", MI);
    else if (OperandNeeds::has(Needs.Accumulator, Index) ||
             (Result == Bank::Accumulator &&
              MI.getOpcode() == G_UNMERGE_VALUES))
      check(Actual == Bank::Accumulator, "operand must be an accumulator", MI);
    else if (!OperandNeeds::has(Needs.Any, Index))
      check(Actual == Bank::Vector || Actual == Bank::LaneMask,
            "operand must be a vector", MI);
  }
}

/// Whether \p MI gives a scalar that does not follow from the key of \p Loop.
bool BankVerifier::isSameInEachTurn(const MachineInstr &MI,
                                    const MachineCycle &Loop) const {
  if (!Waterfalls.contains(&Loop) || !MI.getNumExplicitDefs() ||
      getBank(MI.getOperand(0).getReg(), MRI) != Bank::Scalar)
    return false;
  SmallSetVector<const MachineInstr *, 8> Sources;
  Sources.insert(&MI);
  for (unsigned I = 0; I != Sources.size(); ++I) {
    if (Sources[I]->getParent() == Loop.getHeader())
      return false;
    for (const MachineOperand &Use : Sources[I]->all_uses())
      if (isGenericReg(Use.getReg(), MRI))
        if (const MachineInstr *Def = MRI.getVRegDef(Use.getReg());
            Loop.contains(Def->getParent()))
          Sources.insert(Def);
  }
  return true;
}

void BankVerifier::checkLoopExits(const MachineInstr &MI) {
  const MachineCycle *Loop = Cycles.getCycle(MI.getParent());
  while (Loop &&
         (!DivergentLoops.contains(Loop) || isSameInEachTurn(MI, *Loop)))
    Loop = Loop->getParentCycle();
  if (!Loop || isInvariantValue(MI))
    return;

  for (const MachineOperand &Def : MI.defs()) {
    Register Reg = Def.getReg();
    if (!isGenericReg(Reg, MRI) || ControlMasks.contains(Reg))
      continue;
    Bank Actual = getBank(Reg, MRI);
    bool IsMerged =
        MI.isCopy() && !isGenericReg(MI.getOperand(1).getReg(), MRI);
    if (Actual == Bank::Scalar || (Actual == Bank::LaneMask && !IsMerged))
      for (const MachineInstr &User : MRI.use_nodbg_instructions(Reg))
        check(Loop->contains(User.getParent()),
              "value of one turn is used after a divergent loop", User);
  }
}

bool BankVerifier::run() {
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &Branch : MBB.terminators())
      if (Branch.getOpcode() == SI_LOOP ||
          Branch.getOpcode() == SI_WATERFALL_LOOP)
        if (const MachineCycle *Loop = Cycles.getCycle(&MBB))
          if (any_of(MBB.successors(), [&](const MachineBasicBlock *Next) {
                return !Loop->contains(Next);
              })) {
            DivergentLoops.insert(Loop);
            if (Branch.getOpcode() == SI_WATERFALL_LOOP)
              Waterfalls.insert(Loop);
          }

  for (const MachineBasicBlock &MBB : MF) {
    for (const MachineInstr &MI : MBB) {
      if (!MI.isCopy() && !MI.isPreISelOpcode())
        continue;
      checkResults(MI);
      checkLoopExits(MI);
      if (MI.isCopy())
        checkCopy(MI);
      else
        checkOperands(MI);
    }
  }
  return IsValid;
}

char AMDGPUVerifyBanks::ID = 0;

INITIALIZE_PASS_BEGIN(AMDGPUVerifyBanks, DEBUG_TYPE,
                      "AMDGPU verify register banks", false, false)
INITIALIZE_PASS_DEPENDENCY(MachineCycleInfoWrapperPass)
INITIALIZE_PASS_END(AMDGPUVerifyBanks, DEBUG_TYPE,
                    "AMDGPU verify register banks", false, false)

FunctionPass *llvm::createAMDGPUVerifyBanksPass() {
  return new AMDGPUVerifyBanks();
}
