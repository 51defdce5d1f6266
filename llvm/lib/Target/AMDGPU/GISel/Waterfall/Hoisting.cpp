//===- Hoisting.cpp -------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The inner loop's branch is uniform, so every turn runs the same iterations
/// and leaves the same uniform values behind.
//
//===----------------------------------------------------------------------===//

#include "Hoisting.h"
#include "GISel/Banks/BankRules.h"
#include "GISel/Banks/Divergence.h"
#include "Obstacles.h"
#include "Remarks.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace llvm::AMDGPU;

/// The other code of an iteration repeats for each key, in place of the
/// instructions of a turn. It must not be longer than they are.
static constexpr unsigned MaxOtherCode = 7;

static MachineBasicBlock *findPreheader(MachineBasicBlock &MBB,
                                        const Divergence &Values) {
  if (!MBB.isSuccessor(&MBB) || MBB.pred_size() != 2 || MBB.succ_size() != 2)
    return nullptr;
  const MachineInstr &Branch = *MBB.getFirstTerminator();
  if (Branch.getOpcode() != TargetOpcode::G_BRCOND ||
      Values.isDivergent(Branch.getOperand(0).getReg()))
    return nullptr;
  MachineBasicBlock *Outside =
      *find_if(MBB.predecessors(), [&](auto *Pred) { return Pred != &MBB; });
  return Outside->succ_size() == 1 ? Outside : nullptr;
}

/// A lane mask holds only the lanes of the last turn.
static bool hasLastingBoolean(const MachineBasicBlock &MBB) {
  const MachineRegisterInfo &MRI = MBB.getParent()->getRegInfo();
  auto IsBool = [&](const MachineOperand &Def) {
    return MRI.getType(Def.getReg()) == LLT::scalar(1);
  };
  for (const MachineBasicBlock *Next : MBB.successors())
    for (const MachineInstr &Phi : Next->phis())
      if (IsBool(Phi.getOperand(0)))
        return true;
  for (const MachineInstr &MI : MBB)
    for (const MachineOperand &Def : MI.defs())
      if (IsBool(Def) && any_of(MRI.use_nodbg_instructions(Def.getReg()),
                                [&](const MachineInstr &User) {
                                  return User.getParent() != &MBB;
                                }))
        return true;
  return false;
}

/// One turn's stores must not change what the next turn takes as uniform.
static bool mayOverwriteUniformLoad(const MachineBasicBlock &MBB,
                                    const Divergence &Values) {
  for (const MachineInstr &Load : MBB)
    if (Load.mayLoad() && Load.getNumExplicitDefs() &&
        !Values.isDivergent(Load.getOperand(0).getReg()) &&
        any_of(MBB,
               [&](const MachineInstr &MI) { return mustKeepOrder(MI, Load); }))
      return true;
  return false;
}

std::optional<WaterfallPlan>
AMDGPU::planAroundLoop(MachineBasicBlock &MBB, const KeyFinder &Keys,
                       const Divergence &Values,
                       MachineOptimizationRemarkEmitter &Remarks) {
  MachineBasicBlock *Preheader = findPreheader(MBB, Values);
  if (!Preheader)
    return std::nullopt;

  const MachineRegisterInfo &MRI = MBB.getParent()->getRegInfo();
  // The legalizer puts descriptors together right before their use.
  SmallSetVector<MachineInstr *, 8> Invariants;
  auto IsInvariant = [&](const MachineOperand &Use) {
    MachineInstr *Def = MRI.getVRegDef(Use.getReg());
    return Def->getParent() != &MBB || Invariants.contains(Def);
  };

  SmallVector<MachineOperand *> Operands;
  unsigned Accesses = 0, OtherCode = 0;
  for (MachineInstr &MI : instructionsWithoutDebug(MBB.getFirstNonPHI(),
                                                   MBB.getFirstTerminator())) {
    if (!findObstacle(MI).empty() || isSample(MI))
      return std::nullopt;
    OperandList Divergent = Keys.getDivergentOperands(MI);
    if (!Divergent.empty()) {
      if (!MI.mayLoadOrStore() ||
          !all_of(make_pointee_range(Divergent), IsInvariant))
        return std::nullopt;
      append_range(Operands, Divergent);
      ++Accesses;
    } else if (!MI.mayLoadOrStore() && all_of(MI.all_uses(), IsInvariant)) {
      Invariants.insert(&MI);
    } else if (!onlyMovesBits(MI) && ++OtherCode > MaxOtherCode) {
      return std::nullopt;
    }
  }
  if (!Accesses || hasLastingBoolean(MBB) ||
      mayOverwriteUniformLoad(MBB, Values))
    return std::nullopt;
  // Independent keys would multiply the turns.
  RegisterSet Roots = Keys.findRoots(Operands);
  OperandList FirstOperands =
      Keys.getDivergentOperands(*Operands.front()->getParent());
  if (Roots.empty() || Roots.size() > Keys.findRoots(FirstOperands).size())
    return std::nullopt;

  remarkWaterfall(Remarks, *Operands.front(), *MRI.getVRegDef(Roots.front()),
                  Accesses);
  MachineIRBuilder B(*Preheader, Preheader->getFirstTerminator());
  for (MachineInstr *MI : Invariants)
    Preheader->splice(B.getInsertPt(), &MBB, MI);
  MachineInstr *Last = Operands.back()->getParent();
  B.setDebugLoc(Last->getDebugLoc());
  return WaterfallPlan{Keys.narrow(Operands, B), Last};
}
