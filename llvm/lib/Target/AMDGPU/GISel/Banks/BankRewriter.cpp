//===- BankRewriter.cpp ---------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Visits definitions before their uses, and phis last.
//
//===----------------------------------------------------------------------===//

#include "BankRewriter.h"
#include "BankLowering.h"
#include "GCNSubtarget.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace llvm::AMDGPU;

namespace {

class BankRewriter {
public:
  BankRewriter(BankBuilder &B, ArrayRef<WaterfallPlan> Plans)
      : B(B), MRI(*B.getMRI()), ST(B.getSubtarget()) {
    for (const WaterfallPlan &Plan : Plans) {
      KeyCopies.insert_range(Plan.KeyCopies);
      PlansByLast[Plan.Last] = &Plan;
    }
  }

  SmallVector<Waterfall, 0> run();

private:
  bool keepInAccumulators(MachineInstr &MI);
  void rewritePhi(GPhi &Phi);
  void rewriteCopy(MachineInstr &Copy);
  void rewriteKeyCopy(MachineInstr &Copy);
  void rewriteCall(MachineInstr &Call);
  void rewriteGeneric(MachineInstr &MI);
  void convertOperands(MachineInstr &MI, const OperandNeeds &Needs,
                       Waterfall &Loop);

  BankBuilder &B;
  MachineRegisterInfo &MRI;
  const GCNSubtarget &ST;
  SmallVector<Waterfall, 0> Loops;
  SmallPtrSet<const MachineInstr *, 8> KeyCopies;
  DenseMap<const MachineInstr *, const WaterfallPlan *> PlansByLast;
  /// The planned loop that has begun and not yet ended.
  Waterfall Planned;
  /// Copies to scalar argument registers of values that differ by lane, since
  /// the last call sequence began.
  SmallVector<std::pair<MachineInstr *, Register>> DivergentArguments;
};

} // namespace

static void setInsertPointBefore(MachineIRBuilder &B, MachineInstr &MI) {
  MachineBasicBlock &MBB = *MI.getParent();
  B.setInsertPt(MBB, MI.isTerminator() ? MBB.getFirstTerminator()
                                       : MachineBasicBlock::iterator(MI));
  B.setDebugLoc(MI.getDebugLoc());
}

void AMDGPU::releaseRegisterClasses(MachineFunction &MF) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  MachineIRBuilder B(MF);
  for (unsigned I = 0, E = MRI.getNumVirtRegs(); I != E; ++I) {
    Register Reg = Register::index2VirtReg(I);
    if (!MRI.getRegClassOrNull(Reg) || MRI.def_empty(Reg) ||
        !MRI.getVRegDef(Reg)->isPreISelOpcode())
      continue;
    MachineRegisterInfo::VRegAttrs Attrs = MRI.getVRegAttrs(Reg);
    MRI.setRegClassOrRegBank(Reg, nullptr);
    for (MachineOperand &Use :
         make_early_inc_range(MRI.use_nodbg_operands(Reg))) {
      MachineInstr &User = *Use.getParent();
      if (User.isPreISelOpcode() || User.isCopy())
        continue;
      setInsertPointBefore(B, User);
      Use.setReg(B.buildCopy(Attrs, Reg).getReg(0));
    }
  }
}

/// Accumulators that are only renamed move to vector registers at their users,
/// so that a large tuple need not fit there all at once.
bool BankRewriter::keepInAccumulators(MachineInstr &MI) {
  if (!MI.isCopy() && !isa<GUnmerge>(MI))
    return false;
  Register Dst = MI.getOperand(0).getReg();
  Register Src = MI.getOperand(MI.getNumOperands() - 1).getReg();
  if (B.bankOf(Src) != Bank::Accumulator || !isGenericReg(Dst, MRI) ||
      B.bankOf(Dst) != Bank::Vector || B.sizeOf(Dst) % 32 ||
      (MI.isCopy() && isGenericReg(Src, MRI)))
    return false;
  for (const MachineOperand &Def : MI.defs())
    setBank(Def.getReg(), Bank::Accumulator, MRI);
  return true;
}

void BankRewriter::rewritePhi(GPhi &Phi) {
  Bank To = B.bankOf(Phi.getReg(0));
  B.setDebugLoc(DebugLoc());
  for (unsigned I = 0; I != Phi.getNumIncomingValues(); ++I) {
    Register Value = Phi.getIncomingValue(I);
    // An exec mask comes from a terminator, where no copy can follow.
    if (!isGenericReg(Value, MRI) && B.bankOf(Value) == To)
      continue;
    MachineBasicBlock &From = *Phi.getIncomingBlock(I);
    B.setInsertPt(From, From.getFirstTerminator());
    Phi.getOperand(2 * I + 1).setReg(B.convert(Value, To));
  }
}

void BankRewriter::rewriteCopy(MachineInstr &Copy) {
  auto [Dst, Src] = Copy.getFirst2Regs();
  Bank To = B.bankOf(Dst);
  if (!Src.isVirtual() || !B.typeOf(Src).isValid() || B.bankOf(Src) == To)
    return;
  if (B.isBool(Src) && !isGenericReg(Dst, MRI))
    To = Bank::LaneMask;
  if (To == Bank::Vector || To == Bank::Accumulator)
    return;
  if (Dst.isPhysical() && B.differsByLane(Src))
    DivergentArguments.emplace_back(&Copy, Src);
  Copy.getOperand(1).setReg(B.convert(Src, To));
}

void BankRewriter::rewriteKeyCopy(MachineInstr &Copy) {
  MachineOperand &Key = Copy.getOperand(1);
  if (!Copy.isCopy()) {
    BankBuilder::OnUnit Scope(B, Bank::Vector);
    Key.setReg(B.buildSelect(BankBuilder::S32, B.toVector(Key.getReg()),
                             B.constant(1), B.constant(0))
                   .getReg(0));
    Copy.setDesc(B.getTII().get(COPY));
  }
  Key.setReg(B.readFirstLane(Key.getReg(), Planned.Key));
  Planned.BodyFirst = &Copy;
}

/// A call whose target or scalar arguments differ by lane runs in a loop, with
/// the copies to and from its physical registers.
void BankRewriter::rewriteCall(MachineInstr &Call) {
  Waterfall Loop;
  convertOperands(Call, getOperandNeeds(Call, ST), Loop);
  for (auto [Copy, Value] : DivergentArguments)
    Copy->getOperand(1).setReg(B.readFirstLane(Value, Loop.Key));
  if (Loop.Key.empty())
    return;

  MachineBasicBlock &MBB = *Call.getParent();
  auto IsPhysicalCopy = [](const MachineInstr &MI, unsigned OpIdx) {
    return MI.isCopy() && MI.getOperand(OpIdx).getReg().isPhysical();
  };
  Loop.BodyFirst = Loop.BodyLast = &Call;
  for (MachineInstr *MI = Call.getPrevNode();
       MI->getOpcode() != ADJCALLSTACKUP;) {
    MachineInstr *Current = std::exchange(MI, MI->getPrevNode());
    if (IsPhysicalCopy(*Current, 0)) {
      MBB.splice(Loop.BodyFirst, &MBB, Current);
      Loop.BodyFirst = Current;
    }
  }
  for (MachineInstr *MI = Call.getNextNode();
       MI->getOpcode() != ADJCALLSTACKDOWN;) {
    MachineInstr *Current = std::exchange(MI, MI->getNextNode());
    if (IsPhysicalCopy(*Current, 1)) {
      MBB.insertAfter(Loop.BodyLast, Current->removeFromParent());
      Loop.BodyLast = Current;
    }
  }
  Loops.push_back(std::move(Loop));
}

void BankRewriter::convertOperands(MachineInstr &MI, const OperandNeeds &Needs,
                                   Waterfall &Loop) {
  SmallVector<MachineOperand *, 2> KeyOperands;
  for (MachineOperand &Op : MI.explicit_uses()) {
    if (!Op.isReg() || !Op.getReg().isVirtual())
      continue;
    Register Reg = Op.getReg();
    unsigned Index = Op.getOperandNo();
    if (OperandNeeds::has(Needs.Waterfall, Index) && B.differsByLane(Reg))
      KeyOperands.push_back(&Op);
    else if (OperandNeeds::has(Needs.scalar(), Index))
      Op.setReg(B.convert(Reg, Bank::Scalar));
    else if (OperandNeeds::has(Needs.Accumulator, Index))
      Op.setReg(B.convert(Reg, Bank::Accumulator));
    else if (!OperandNeeds::has(Needs.Any, Index) ||
             B.bankOf(Reg) == Bank::Accumulator)
      Op.setReg(B.toVector(Reg));
  }
  // Last, because everything from the first read on is in the loop.
  for (MachineOperand *Op : KeyOperands)
    Op->setReg(B.readFirstLane(Op->getReg(), Loop.Key));
}

void BankRewriter::rewriteGeneric(MachineInstr &MI) {
  bool IsScalar = MI.getNumExplicitDefs() &&
                  B.bankOf(MI.getOperand(0).getReg()) == Bank::Scalar;
  bool BySelects =
      indexesBySelects(MI, [&](Register Reg) { return B.differsByLane(Reg); });
  Waterfall Loop;
  if (IsScalar && getScalarForm(MI, ST) != ScalarForm::Only) {
    for (MachineOperand &Op : MI.explicit_uses())
      if (Op.isReg())
        Op.setReg(B.convert(Op.getReg(), Bank::Scalar));
  } else {
    convertOperands(MI, BySelects ? OperandNeeds() : getOperandNeeds(MI, ST),
                    Loop);
  }

  if (isa<GSelect>(MI) || MI.getOpcode() == G_BRCOND) {
    MachineOperand &Condition = *MI.explicit_uses().begin();
    if (B.bankOf(Condition.getReg()) == Bank::Scalar)
      Condition.setReg(B.toCondition(Condition.getReg()));
  }

  MachineInstr *BeforeBody = MI.getPrevNode();
  BankBuilder::OnUnit Scope(B, IsScalar ? Bank::Scalar : Bank::Vector);
  bool IsReplaced = lowerArithmetic(MI, B) || lowerConversion(MI, B) ||
                    lowerMemory(MI, B) || lowerIndexing(MI, B, BySelects);
  if (const WaterfallPlan *Plan = PlansByLast.lookup(&MI)) {
    Loop = std::exchange(Planned, {});
    Loop.Exit = Plan->Exit;
  } else if (!Loop.Key.empty()) {
    Loop.BodyFirst = BeforeBody->getNextNode();
  }
  if (!Loop.Key.empty()) {
    Loop.BodyLast = IsReplaced ? MI.getPrevNode() : &MI;
    Loops.push_back(std::move(Loop));
  }
  if (IsReplaced)
    MI.eraseFromParent();
}

SmallVector<Waterfall, 0> BankRewriter::run() {
  MachineFunction &MF = B.getMF();
  ReversePostOrderTraversal<MachineFunction *> Reachable(&MF);
  SetVector<MachineBasicBlock *> Blocks(Reachable.begin(), Reachable.end());
  Blocks.insert_range(make_pointer_range(MF));

  // Listed first, so that new instructions are not visited.
  std::vector<MachineInstr *> Instructions;
  for (MachineBasicBlock *MBB : Blocks)
    for (MachineInstr &MI : make_range(MBB->getFirstNonPHI(), MBB->end()))
      Instructions.push_back(&MI);

  for (MachineInstr *MI : Instructions) {
    if (MI->getOpcode() == ADJCALLSTACKUP)
      DivergentArguments.clear();
    if ((!MI->isCopy() && !MI->isPreISelOpcode()) ||
        (ST.hasMAIInsts() && keepInAccumulators(*MI)))
      continue;
    setInsertPointBefore(B, *MI);
    if (KeyCopies.contains(MI))
      rewriteKeyCopy(*MI);
    else if (MI->isCopy())
      rewriteCopy(*MI);
    else if (MI->getOpcode() == G_SI_CALL)
      rewriteCall(*MI);
    else
      rewriteGeneric(*MI);
  }

  for (MachineBasicBlock *MBB : Blocks)
    for (MachineInstr &MI : MBB->phis())
      if (auto *Phi = dyn_cast<GPhi>(&MI))
        rewritePhi(*Phi);
  return std::move(Loops);
}

SmallVector<Waterfall, 0>
AMDGPU::rewriteForBanks(BankBuilder &B, ArrayRef<WaterfallPlan> Plans) {
  return BankRewriter(B, Plans).run();
}
