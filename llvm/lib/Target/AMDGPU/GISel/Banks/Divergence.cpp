//===- Divergence.cpp -----------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Marks the values that leave divergent loops.
//
//===----------------------------------------------------------------------===//

#include "Divergence.h"
#include "BankRules.h"
#include "GCNSubtarget.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::AMDGPU;

bool AMDGPU::isRejoin(const MachineInstr &MI) {
  return getOperation(MI) == intrinsicOp(Intrinsic::amdgcn_end_cf);
}

void AMDGPU::hoistRejoins(MachineFunction &MF) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  for (MachineBasicBlock &MBB : MF) {
    MachineBasicBlock::iterator Top = MBB.getFirstNonPHI();
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (!isRejoin(MI))
        continue;
      const MachineInstr &MaskDef = *MRI.getVRegDef(MI.getOperand(1).getReg());
      if (MaskDef.getParent() == &MBB && !MaskDef.isPHI())
        break;
      if (Top == MI.getIterator())
        ++Top;
      else
        MBB.splice(Top, &MBB, MI);
    }
  }
}

MachineBasicBlock::iterator AMDGPU::getPointAfter(MachineInstr &Def) {
  if (!Def.isPHI())
    return std::next(MachineBasicBlock::iterator(Def));
  MachineBasicBlock &MBB = *Def.getParent();
  return std::find_if_not(MBB.getFirstNonPHI(), MBB.end(), isRejoin);
}

Divergence::Divergence(MachineFunction &MF,
                       const MachineUniformityInfo &Uniformity)
    : Uniformity(Uniformity), ControlMasks(findControlMasks(MF)) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  MachineIRBuilder B(MF);
  DenseMap<Register, Register> MarkerOf;
  for (auto [Reg, User, Loop] : Uniformity.getTemporalDivergenceList()) {
    MachineInstr &Def = *MRI.getVRegDef(Reg);
    LLT Ty = MRI.getType(Reg);
    if (User->isDebugInstr() || !Ty.isValid() || isControlMask(Reg) ||
        isInvariantValue(Def))
      continue;

    Register &Marker = MarkerOf[Reg];
    if (!Marker) {
      B.setInsertPt(*Def.getParent(), getPointAfter(Def));
      B.setDebugLoc(Def.getDebugLoc());
      Marker = B.buildFreeze(Ty, Reg).getReg(0);
    }
    const MachineCycle *&Outermost = Markers[Marker];
    if (!Outermost || Loop->contains(Outermost))
      Outermost = Loop;
    for (MachineOperand &Use : User->all_uses())
      if (Use.getReg() == Reg)
        Use.setReg(Marker);
  }
}

bool AMDGPU::onlyMovesBits(const MachineInstr &MI) {
  switch (MI.getOpcode()) {
  case COPY:
  case G_FREEZE:
  case G_BITCAST:
  case G_INTTOPTR:
  case G_PTRTOINT:
  case G_TRUNC:
  case G_ANYEXT:
  case G_MERGE_VALUES:
  case G_UNMERGE_VALUES:
  case G_BUILD_VECTOR:
  case G_CONCAT_VECTORS:
  case G_EXTRACT:
  case G_INSERT:
    return true;
  default:
    return false;
  }
}

void Divergence::pinExitCopies(MachineFunction &MF) const {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  SmallVector<Register> Worklist(Markers.keys());
  SmallPtrSet<MachineInstr *, 16> Visited;
  while (!Worklist.empty()) {
    Register Reg = Worklist.pop_back_val();
    if (!Reg.isVirtual() || getBank(Reg, MRI) != Bank::Vector)
      continue;
    MachineInstr &Def = *MRI.getVRegDef(Reg);
    if (!onlyMovesBits(Def) || !Visited.insert(&Def).second)
      continue;
    for (const MachineOperand &Use : Def.all_uses())
      Worklist.push_back(Use.getReg());
    if (Def.isCopy() &&
        getBank(Def.getOperand(1).getReg(), MRI) == Bank::Scalar)
      MachineInstrBuilder(MF, Def).addUse(EXEC, RegState::Implicit);
  }
}
