//===- LaneMasks.cpp ------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// PhiLoweringHelper finds where to merge. This file builds the merges.
//
//===----------------------------------------------------------------------===//

#include "LaneMasks.h"
#include "BankRules.h"
#include "Divergence.h"
#include "GCNSubtarget.h"
#include "SILowerI1Copies.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/MachineDominators.h"

using namespace llvm;
using namespace llvm::AMDGPU;

namespace {

class LaneMaskMerger final : public PhiLoweringHelper {
public:
  LaneMaskMerger(MachineFunction &MF, MachineDominatorTree &DT,
                 MachinePostDominatorTree &PDT)
      : PhiLoweringHelper(&MF, &DT, &PDT), B(MF) {
    initializeLaneMaskRegisterAttributes({ST->getBoolRC(), LLT::scalar(1)});
  }

  void lowerExitMarker(MachineInstr &Marker, const MachineCycle &Loop);

  void markAsLaneMask(Register DstReg) const override {
    MRI->setRegClass(DstReg, ST->getBoolRC());
  }
  void getCandidatesForLowering(
      SmallVectorImpl<MachineInstr *> &Phis) const override;
  void collectIncomingValuesFromPhi(
      const MachineInstr *MI,
      SmallVectorImpl<Incoming> &Incomings) const override;
  void replaceDstReg(Register NewReg, Register OldReg,
                     MachineBasicBlock *MBB) override;
  void buildMergeLaneMasks(MachineBasicBlock &MBB,
                           MachineBasicBlock::iterator I, const DebugLoc &DL,
                           Register DstReg, Register PrevReg,
                           Register CurReg) override;
  void constrainAsLaneMask(Incoming &In) override;

private:
  enum class Known : uint8_t { Nothing, Undefined, False, True };

  const MachineInstr *findDef(Register Mask) const;
  Known classify(Register Mask) const;
  bool isClearWhereOff(Register Mask) const;
  Register withClass(Register Mask);
  Register buildLogic(unsigned Opcode, const DstOp &Dst, Register LHS,
                      Register RHS);

  MachineIRBuilder B;
};

} // namespace

/// Null for a merge that is yet to be built.
const MachineInstr *LaneMaskMerger::findDef(Register Mask) const {
  const MachineInstr *Def = MRI->getVRegDef(Mask);
  while (Def && Def->isCopy() && Def->getOperand(1).getReg().isVirtual())
    Def = MRI->getVRegDef(Def->getOperand(1).getReg());
  return Def;
}

LaneMaskMerger::Known LaneMaskMerger::classify(Register Mask) const {
  const MachineInstr *Def = findDef(Mask);
  if (!Def)
    return Known::Nothing;
  if (Def->isImplicitDef() || isa<GImplicitDef>(Def))
    return Known::Undefined;
  if (Def->getOpcode() != G_CONSTANT)
    return Known::Nothing;
  return Def->getOperand(1).getCImm()->isZero() ? Known::False : Known::True;
}

/// A compare writes zeros for the lanes that are off.
bool LaneMaskMerger::isClearWhereOff(Register Mask) const {
  const MachineInstr *Def = findDef(Mask);
  return Def && Def->getParent() == &B.getMBB() && isa<GAnyCmp>(Def);
}

Register LaneMaskMerger::withClass(Register Mask) {
  if (!isGenericReg(Mask, *MRI))
    return Mask;
  return B.buildCopy(LaneMaskRegAttrs, Mask).getReg(0);
}

Register LaneMaskMerger::buildLogic(unsigned Opcode, const DstOp &Dst,
                                    Register LHS, Register RHS) {
  return B.buildInstr(Opcode, {Dst}, {withClass(LHS), withClass(RHS)})
      .setOperandDead(3)
      .getReg(0);
}

void LaneMaskMerger::buildMergeLaneMasks(MachineBasicBlock &MBB,
                                         MachineBasicBlock::iterator I,
                                         const DebugLoc &DL, Register DstReg,
                                         Register PrevReg, Register CurReg) {
  B.setInsertPt(MBB, I);
  B.setDebugLoc(DL);
  Known Previous = classify(PrevReg);
  Known Current = classify(CurReg);
  if (Previous == Known::Undefined ||
      (Previous == Current && Current != Known::Nothing)) {
    B.buildCopy(DstReg, CurReg);
  } else if (Current == Known::True || Current == Known::False) {
    buildLogic(Current == Known::True ? OrOp : AndN2Op, DstReg, PrevReg,
               ExecReg);
  } else if (Previous == Known::True) {
    buildLogic(OrN2Op, DstReg, CurReg, ExecReg);
  } else {
    Register On = isClearWhereOff(CurReg)
                      ? CurReg
                      : buildLogic(AndOp, LaneMaskRegAttrs, CurReg, ExecReg);
    if (Previous == Known::False)
      B.buildCopy(DstReg, On);
    else
      buildLogic(OrOp, DstReg,
                 buildLogic(AndN2Op, LaneMaskRegAttrs, PrevReg, ExecReg), On);
  }
}

static bool isLaneMaskPhi(const MachineInstr &Phi) {
  return Phi.getOpcode() == G_PHI &&
         getBank(Phi.getOperand(0).getReg(), Phi.getMF()->getRegInfo()) ==
             Bank::LaneMask;
}

void LaneMaskMerger::getCandidatesForLowering(
    SmallVectorImpl<MachineInstr *> &Phis) const {
  for (MachineBasicBlock &MBB : *MF)
    for (MachineInstr &Phi : MBB.phis())
      if (isLaneMaskPhi(Phi))
        Phis.push_back(&Phi);
}

void LaneMaskMerger::collectIncomingValuesFromPhi(
    const MachineInstr *MI, SmallVectorImpl<Incoming> &Incomings) const {
  const auto &Phi = cast<GPhi>(*MI);
  for (unsigned I = 0; I != Phi.getNumIncomingValues(); ++I)
    if (classify(Phi.getIncomingValue(I)) != Known::Undefined)
      Incomings.emplace_back(Phi.getIncomingValue(I), Phi.getIncomingBlock(I),
                             Register());
}

void LaneMaskMerger::replaceDstReg(Register NewReg, Register OldReg,
                                   MachineBasicBlock *MBB) {
  // A merge of this phi with itself took the register while it had a class.
  bool NeedsClass =
      any_of(MRI->use_nodbg_instructions(OldReg), [](const MachineInstr &User) {
        return !User.isPreISelOpcode() && !User.isCopy();
      });
  if (!NeedsClass)
    setBank(OldReg, Bank::LaneMask, *MRI);
  MachineInstr &Phi = *MRI->getVRegDef(OldReg);
  B.setInsertPt(*MBB, getPointAfter(Phi));
  B.setDebugLoc(Phi.getDebugLoc());
  B.buildCopy(OldReg, NewReg);
}

void LaneMaskMerger::constrainAsLaneMask(Incoming &In) {
  B.setInsertPt(*In.Block, In.Block->getFirstTerminator());
  B.setDebugLoc(DebugLoc());
  In.Reg = B.buildCopy(LaneMaskRegAttrs, In.Reg).getReg(0);
}

void LaneMaskMerger::lowerExitMarker(MachineInstr &Marker,
                                     const MachineCycle &Loop) {
  MachineBasicBlock &MBB = *Marker.getParent();
  Register Merged = MRI->createVirtualRegister(LaneMaskRegAttrs);
  MachineSSAUpdater Updater(*MF);
  Updater.Initialize(Merged);
  Updater.AddAvailableValue(&MBB, Merged);
  B.setDebugLoc(DebugLoc());
  for (MachineBasicBlock *Entry : Loop.entries()) {
    for (MachineBasicBlock *Outside : Entry->predecessors()) {
      if (Loop.contains(Outside))
        continue;
      B.setInsertPt(*Outside, Outside->getFirstTerminator());
      Updater.AddAvailableValue(
          Outside,
          B.buildInstr(IMPLICIT_DEF, {LaneMaskRegAttrs}, {}).getReg(0));
    }
  }

  auto [Dst, Src] = Marker.getFirst2Regs();
  buildMergeLaneMasks(MBB, Marker, Marker.getDebugLoc(), Merged,
                      Updater.GetValueInMiddleOfBlock(&MBB), Src);
  B.buildCopy(Dst, Merged);
  Marker.eraseFromParent();
}

void AMDGPU::mergeLaneMasks(MachineFunction &MF, const Divergence &Values,
                            MachineDominatorTree &DT) {
  MachinePostDominatorTree PDT;
  LaneMaskMerger Merger(MF, DT, PDT);
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  for (auto [Marker, Loop] : Values.exitMarkers())
    if (getBank(Marker, MRI) == Bank::LaneMask)
      Merger.lowerExitMarker(*MRI.getVRegDef(Marker), *Loop);

  if (none_of(MF, [](const MachineBasicBlock &MBB) {
        return any_of(MBB.phis(), isLaneMaskPhi);
      }))
    return;
  PDT.recalculate(MF);
  Merger.lowerPhis();
}
