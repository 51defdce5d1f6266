//===- Remarks.cpp --------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The wording of -Rpass=amdgpu-waterfall and -Rpass-missed=amdgpu-waterfall.
//
//===----------------------------------------------------------------------===//

#include "Remarks.h"
#include "GCNSubtarget.h"
#include "GISel/Banks/BankLowering.h"
#include "GISel/Banks/BankRules.h"
#include "GISel/Banks/Divergence.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"

#define DEBUG_TYPE "amdgpu-waterfall"

using namespace llvm;
using namespace llvm::AMDGPU;

static StringRef describeOperand(const MachineOperand &Operand) {
  const MachineInstr &MI = *Operand.getParent();
  if (MI.getOpcode() == G_SI_CALL)
    return "callee";
  if (MI.isCopy())
    return "inreg argument";
  if (!MI.mayLoadOrStore())
    return "vector index";
  bool IsImage = Operand.getOperandNo() > MI.getNumExplicitDefs() &&
                 MI.getOperand(MI.getNumExplicitDefs()).isIntrinsicID() &&
                 !isa<GIntrinsic>(MI);
  unsigned Bits =
      MI.getMF()->getRegInfo().getType(Operand.getReg()).getSizeInBits();
  if (IsImage)
    return Bits == 256 ? "image" : "sampler";
  return Bits == 128 ? "buffer descriptor" : "scalar offset";
}

static StringRef describeSource(const MachineInstr &Source) {
  if (Source.mayLoad())
    return "a load";
  if (Source.isPHI())
    return "a join of branches";
  if (isa<GSelect>(Source))
    return "a choice";
  if (Source.isCopy())
    return "an argument or a call";
  return "arithmetic";
}

/// A loop runs \p Operations operations, from the one that has \p Operand.
static void remarkOnLoop(MachineOptimizationRemarkEmitter &Remarks,
                         const MachineOperand &Operand,
                         const RegisterSet &Roots, unsigned Operations) {
  Remarks.emit([&] {
    const MachineInstr &MI = *Operand.getParent();
    const MachineInstr &Source =
        *MI.getMF()->getRegInfo().getVRegDef(Roots.front());
    MachineOptimizationRemark Remark(DEBUG_TYPE, "Loop", MI.getDebugLoc(),
                                     MI.getParent());
    Remark << "waterfall loop around " << ore::NV("Operations", Operations)
           << (Operations == 1 ? " operation" : " operations") << ": the "
           << ore::NV("Operand", describeOperand(Operand))
           << " differs by lane because of "
           << ore::NV("Source", describeSource(Source));
    if (Source.getDebugLoc())
      Remark << " at " << ore::NV("SourceLocation", Source.getDebugLoc());
    return Remark;
  });
}

static void remarkNotFused(MachineOptimizationRemarkEmitter &Remarks,
                           const MachineInstr &Access, StringRef Obstacle) {
  Remarks.emit([&] {
    return MachineOptimizationRemarkMissed(
               DEBUG_TYPE, "NotFused", Access.getDebugLoc(), Access.getParent())
           << "this access is kept out of an earlier waterfall loop by "
           << ore::NV("Obstacle", Obstacle);
  });
}

void AMDGPU::remarkOnGroups(MachineFunction &MF, ArrayRef<AccessGroup> Groups) {
  MachineOptimizationRemarkEmitter Remarks(MF, /*MBFI=*/nullptr);
  // By the first root of a key, what ended its last loop.
  DenseMap<Register, StringRef> Obstacles;
  for (const AccessGroup &Group : Groups) {
    if (Group.Accesses.empty())
      continue;
    StringRef Earlier =
        std::exchange(Obstacles[Group.Roots.front()], Group.Obstacle);
    if (!Earlier.empty())
      remarkNotFused(Remarks, Group.first(), Earlier);
    remarkOnLoop(Remarks, *Group.Operands.front(), Group.Roots,
                 Group.Accesses.size());
  }
}

/// The first value that differs by lane and goes to a scalar argument.
static MachineOperand *findDivergentArgument(MachineInstr &Call,
                                             const Divergence &Values) {
  const MachineRegisterInfo &MRI = Call.getMF()->getRegInfo();
  MachineOperand *First = nullptr;
  for (MachineInstr *MI = &Call; MI && MI->getOpcode() != ADJCALLSTACKUP;
       MI = MI->getPrevNode()) {
    if (!MI->isCopy())
      continue;
    auto [Dst, Src] = MI->getFirst2Regs();
    if (Dst.isPhysical() && getBank(Dst, MRI) == Bank::Scalar &&
        Values.isDivergent(Src))
      First = &MI->getOperand(1);
  }
  return First;
}

void AMDGPU::remarkOnSingleLoops(MachineFunction &MF, const KeyFinder &Keys,
                                 const Divergence &Values, bool WithAccesses) {
  MachineOptimizationRemarkEmitter Remarks(MF, /*MBFI=*/nullptr);
  if (!Remarks.allowExtraAnalysis(DEBUG_TYPE))
    return;
  auto IsDivergent = [&](Register Reg) { return Values.isDivergent(Reg); };
  for (MachineBasicBlock &MBB : MF) {
    for (MachineInstr &MI : MBB) {
      if (Keys.isDivergentAccess(MI) ? !WithAccesses
                                     : indexesBySelects(MI, IsDivergent))
        continue;
      OperandList Operands = Keys.getDivergentOperands(MI);
      if (MI.getOpcode() == G_SI_CALL && Operands.empty())
        if (MachineOperand *Argument = findDivergentArgument(MI, Values))
          Operands.push_back(Argument);
      if (!Operands.empty())
        remarkOnLoop(Remarks, *Operands.front(), Keys.findRoots(Operands), 1);
    }
  }
}
