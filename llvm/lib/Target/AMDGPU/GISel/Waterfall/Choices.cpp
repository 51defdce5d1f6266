//===- Choices.cpp --------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Follows the operands back to selects and phis, and branches on one condition
/// at a time until only uniform values are left.
///
/// The phi after a divergent branch counts as a select on the branch's
/// condition. A value from inside the branch gets out through a phi with undef.
/// That is still uniform, since the wave has been through the branch if any
/// lane has.
//
//===----------------------------------------------------------------------===//

#include "Choices.h"
#include "GCNSubtarget.h"
#include "GISel/Banks/BankRules.h"
#include "GISel/Banks/Divergence.h"
#include "Groups.h"
#include "Obstacles.h"
#include "WaterfallEmitter.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::AMDGPU;

static constexpr unsigned MaxCopies = 4;
static constexpr unsigned MaxSteps = 64;

namespace {

/// The edge by which the lanes that took a branch join the others.
struct JoinEdge {
  MachineBasicBlock *From, *To;
};

/// A register, and the edges from its definition to the accesses, last first.
struct Source {
  Register Reg;
  SmallVector<JoinEdge, 2> Edges;
};

/// A choice of Arms[Condition]. With one arm undefined, it has no condition.
struct Choice {
  Source Condition;
  Source Arms[2];
};

class ChoiceSplitter {
public:
  ChoiceSplitter(ArrayRef<MachineOperand *> Operands, MachineInstr &Last,
                 const KeyFinder &Keys, const Divergence &Values)
      : Operands(Operands), Last(Last), Keys(Keys), Values(Values),
        MF(*Last.getMF()), MRI(MF.getRegInfo()), B(Last) {}

  bool hasFewChoices();
  void split(const AccessGroup &Group);

private:
  using Registers = SmallVector<Register, 8>;

  std::optional<Choice> matchPhi(GPhi &Phi, const Source &Value) const;
  std::optional<Choice> matchChoice(const Source &Value) const;
  bool search(const Source &Value, Source &Open);
  std::optional<Source> findOpenCondition();
  unsigned countCopies();

  Register carryOut(const Source &Value);
  Register buildChosen(const Source &Value, DenseMap<Register, Register> &New);
  Registers buildCopy();
  MachineBasicBlock &appendBlock();
  Registers buildArm(unsigned Opcode, Register &Mask, Register Condition,
                     const Registers &Others);
  Registers buildBranches();

  ArrayRef<MachineOperand *> Operands;
  MachineInstr &Last;
  const KeyFinder &Keys;
  const Divergence &Values;
  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  MachineIRBuilder B;
  /// The conditions that enclosing branches have decided.
  SmallDenseMap<Register, bool> Decided;
  unsigned Steps = 0;
  SmallVector<MachineInstr *> Body;
  /// The values of the body that are used after it.
  Registers Results;
};

} // namespace

/// The SI_IF or SI_ELSE by which lanes go from \p From straight to \p To.
static const MachineInstr *findBypass(const MachineBasicBlock &From,
                                      const MachineBasicBlock &To) {
  auto Branch = From.getFirstTerminator();
  return Branch != From.end() &&
                 (Branch->getOpcode() == SI_IF ||
                  Branch->getOpcode() == SI_ELSE) &&
                 Branch->getOperand(2).getMBB() == &To
             ? &*Branch
             : nullptr;
}

std::optional<Choice> ChoiceSplitter::matchPhi(GPhi &Phi,
                                               const Source &Value) const {
  if (Phi.getNumIncomingValues() != 2)
    return std::nullopt;
  MachineBasicBlock &Join = *Phi.getParent();
  const MachineInstr *Bypasses[] = {findBypass(*Phi.getIncomingBlock(0), Join),
                                    findBypass(*Phi.getIncomingBlock(1), Join)};
  if (!Bypasses[0] == !Bypasses[1])
    return std::nullopt;
  unsigned Outer = Bypasses[1] != nullptr, Inner = 1 - Outer;

  Choice Result{Value, {Value, Value}};
  const MachineInstr *If = Bypasses[Outer];
  bool InnerArm = If->getOpcode() == SI_IF;
  if (!InnerArm)
    If = getDefIgnoringCopies(If->getOperand(1).getReg(), MRI);
  if (If->getOpcode() != SI_IF)
    return std::nullopt;
  Register Mask = If->getOperand(1).getReg();
  const MachineInstr &Copy = *MRI.getVRegDef(Mask);
  if (!Copy.isCopy() || !isGenericReg(Copy.getOperand(1).getReg(), MRI))
    return std::nullopt;

  Result.Condition.Reg = Copy.getOperand(1).getReg();
  Result.Arms[!InnerArm].Reg = Phi.getIncomingValue(Outer);
  Result.Arms[InnerArm].Reg = Phi.getIncomingValue(Inner);
  Result.Arms[InnerArm].Edges.push_back({Phi.getIncomingBlock(Inner), &Join});
  if (isa<GImplicitDef>(MRI.getVRegDef(Phi.getIncomingValue(Outer))))
    return Choice{{}, {Result.Arms[InnerArm], {}}};
  return Result;
}

std::optional<Choice> ChoiceSplitter::matchChoice(const Source &Value) const {
  MachineInstr &Def = *MRI.getVRegDef(Value.Reg);
  if (auto *Phi = dyn_cast<GPhi>(&Def))
    return matchPhi(*Phi, Value);
  const auto *Select = dyn_cast<GSelect>(&Def);
  if (!Select || !Values.isDivergent(Select->getCondReg()))
    return std::nullopt;
  return Choice{{Select->getCondReg(), Value.Edges},
                {{Select->getFalseReg(), Value.Edges},
                 {Select->getTrueReg(), Value.Edges}}};
}

/// Returns whether \p Value may yet turn out uniform. If that takes another
/// branch, sets \p Open to its condition.
bool ChoiceSplitter::search(const Source &Value, Source &Open) {
  if (Open.Reg || !Values.isDivergent(Value.Reg) || Decided.contains(Value.Reg))
    return true;
  if (++Steps > MaxSteps)
    return false;
  if (MRI.getType(Value.Reg) == LLT::scalar(1)) {
    Open = Value;
    return true;
  }
  if (std::optional<Choice> Arms = matchChoice(Value)) {
    Register Condition = Arms->Condition.Reg;
    if (!Condition || Decided.contains(Condition))
      return search(Arms->Arms[Decided.lookup(Condition)], Open);
    Open = Arms->Condition;
    return true;
  }
  const MachineInstr &Def = *MRI.getVRegDef(Value.Reg);
  // Once there is a body, memory has been checked, and the CFG is changing.
  return Keys.canRepeat(Def, nullptr) &&
         all_of(Def.all_uses(),
                [&](const MachineOperand &Use) {
                  return search({Use.getReg(), Value.Edges}, Open);
                }) &&
         (!Body.empty() || Keys.canRepeat(Def, &Last));
}

/// Nothing if the operands are no choice, and no register if they are decided.
std::optional<Source> ChoiceSplitter::findOpenCondition() {
  Source Open;
  for (const MachineOperand *Op : Operands) {
    Steps = 0;
    if (!search({Op->getReg(), {}}, Open))
      return std::nullopt;
  }
  return Open;
}

/// Any number over the limit stands for too many.
unsigned ChoiceSplitter::countCopies() {
  std::optional<Source> Open = findOpenCondition();
  if (!Open || Decided.size() == MaxCopies)
    return MaxCopies + 1;
  if (!Open->Reg)
    return 1;
  unsigned Copies = 0;
  for (bool Outcome : {true, false}) {
    Decided[Open->Reg] = Outcome;
    Copies += countCopies();
  }
  Decided.erase(Open->Reg);
  return Copies;
}

bool ChoiceSplitter::hasFewChoices() { return countCopies() <= MaxCopies; }

/// An undefined value at the end of \p MBB.
static Register buildUndefIn(MachineBasicBlock &MBB, LLT Ty) {
  return MachineIRBuilder(MBB, MBB.getFirstTerminator())
      .buildUndef(Ty)
      .getReg(0);
}

/// Makes \p Value available at the accesses, for the lanes that it is from.
Register ChoiceSplitter::carryOut(const Source &Value) {
  Register Reg = Value.Reg;
  LLT Ty = MRI.getType(Reg);
  for (auto [From, To] : reverse(Value.Edges)) {
    auto Phi = MachineIRBuilder(*To, To->begin()).buildInstr(G_PHI, {Ty}, {});
    for (MachineBasicBlock *Pred : To->predecessors())
      Phi.addUse(Pred == From ? Reg : buildUndefIn(*Pred, Ty)).addMBB(Pred);
    Reg = Phi.getReg(0);
  }
  return Reg;
}

/// The uniform value that \p Value has under the decided conditions.
Register ChoiceSplitter::buildChosen(const Source &Value,
                                     DenseMap<Register, Register> &New) {
  if (Register Known = New.lookup(Value.Reg))
    return Known;
  MachineInstr &Def = *MRI.getVRegDef(Value.Reg);
  Register Result;
  if (Decided.contains(Value.Reg)) {
    Result = B.buildConstant(LLT::scalar(1), Decided[Value.Reg]).getReg(0);
  } else if (!Values.isDivergent(Value.Reg) && !isInvariantValue(Def)) {
    Result = carryOut(Value);
  } else if (std::optional<Choice> Arms = matchChoice(Value)) {
    Result = buildChosen(Arms->Arms[Decided.lookup(Arms->Condition.Reg)], New);
  } else {
    auto MapUse = [&](Register Use) {
      return buildChosen({Use, Value.Edges}, New);
    };
    B.insertInstr({MF, cloneInstr(Def, /*IsUnchanged=*/true, MapUse, New)});
    return New.lookup(Value.Reg);
  }
  return New[Value.Reg] = Result;
}

/// Returns the results of a copy of the body.
ChoiceSplitter::Registers ChoiceSplitter::buildCopy() {
  DenseMap<Register, Register> Chosen, Copied;
  auto MapUse = [&](Register Use) { return Copied.lookup_or(Use, Use); };
  for (MachineInstr *MI : Body) {
    MachineInstr *Clone =
        cloneInstr(*MI, /*IsUnchanged=*/false, MapUse, Copied);
    for (const MachineOperand *Op : Keys.getDivergentOperands(*MI))
      Clone->getOperand(Op->getOperandNo())
          .setReg(buildChosen({Op->getReg(), {}}, Chosen));
    B.insertInstr({MF, Clone});
  }
  return map_to_vector<8>(Results, MapUse);
}

/// Continues in a new block, which the present one goes to.
MachineBasicBlock &ChoiceSplitter::appendBlock() {
  MachineBasicBlock &From = B.getMBB();
  MachineBasicBlock &Next = splitBlock(From, From.end());
  B.buildBr(Next);
  B.setMBB(Next);
  return Next;
}

/// Builds the SI_IF or SI_ELSE \p Opcode, which reads and replaces \p Mask,
/// and the arm that it guards. Returns the results after the arm. The lanes
/// that pass it by have \p Others, if there are any.
ChoiceSplitter::Registers ChoiceSplitter::buildArm(unsigned Opcode,
                                                   Register &Mask,
                                                   Register Condition,
                                                   const Registers &Others) {
  const GCNSubtarget &ST = MF.getSubtarget<GCNSubtarget>();
  MachineBasicBlock &Before = B.getMBB();
  Register Saved =
      MRI.createVirtualRegister({ST.getRegisterInfo()->getWaveMaskRegClass(),
                                 LLT::scalar(ST.getWavefrontSize())});
  auto Branch = B.buildInstr(Opcode, {Saved}, {std::exchange(Mask, Saved)});
  appendBlock();
  Decided[Condition] = Opcode == SI_IF;
  Registers InArm = buildBranches();
  Decided.erase(Condition);
  MachineBasicBlock &ArmEnd = B.getMBB();
  MachineBasicBlock &Join = appendBlock();
  Branch.addMBB(&Join);
  // An arm is so short that skipping it would not pay.
  Before.setSuccProbability(Before.succ_begin(), BranchProbability::getOne());
  Before.addSuccessor(&Join, BranchProbability::getZero());

  for (auto [Index, Reg] : enumerate(InArm)) {
    LLT Ty = MRI.getType(Reg);
    Register Other = Others.empty() ? buildUndefIn(Before, Ty) : Others[Index];
    Reg = B.buildInstr(G_PHI, {Ty}, {Reg})
              .addMBB(&ArmEnd)
              .addUse(Other)
              .addMBB(&Before)
              .getReg(0);
  }
  return InArm;
}

ChoiceSplitter::Registers ChoiceSplitter::buildBranches() {
  Source Open = *findOpenCondition();
  if (!Open.Reg)
    return buildCopy();
  Register Mask = MRI.createVirtualRegister(
      {MF.getSubtarget<GCNSubtarget>().getRegisterInfo()->getWaveMaskRegClass(),
       LLT::scalar(1)});
  B.buildCopy(Mask, carryOut(Open));
  Registers Then = buildArm(SI_IF, Mask, Open.Reg, {});
  Registers Both = buildArm(SI_ELSE, Mask, Open.Reg, Then);
  B.buildIntrinsic(Intrinsic::amdgcn_end_cf, ArrayRef<Register>()).addUse(Mask);
  return Both;
}

void ChoiceSplitter::split(const AccessGroup &Group) {
  append_range(Body, make_pointer_range(Group.body()));
  for (MachineInstr *MI : Body)
    for (const MachineOperand &Def : MI->defs())
      if (any_of(
              MRI.use_nodbg_instructions(Def.getReg()),
              [&](MachineInstr &User) { return !is_contained(Body, &User); }))
        Results.push_back(Def.getReg());

  MachineBasicBlock &Before = *Last.getParent();
  splitBlock(Before, Group.first());
  B.setMBB(Before);
  Registers Joined = buildBranches();

  for (MachineInstr *MI : Body) {
    for (const MachineOperand &Def : MI->defs())
      MRI.markUsesInDebugValueAsUndef(Def.getReg());
    MI->eraseFromParent();
  }
  for (auto [Old, New] : zip_equal(Results, Joined))
    B.buildCopy(Old, New);
}

bool AMDGPU::branchOnChoices(MachineFunction &MF, const KeyFinder &Keys,
                             const Divergence &Values) {
  auto IsChoice = [&](MachineInstr &MI) {
    return ChoiceSplitter(Keys.getDivergentOperands(MI), MI, Keys, Values)
        .hasFewChoices();
  };
  // Users go before definitions, so that no search meets new code, of which
  // Values knows nothing.
  bool Changed = false;
  for (MachineBasicBlock *MBB : to_vector(post_order(&MF))) {
    SmallVector<AccessGroup, 0> Groups =
        formGroups(*MBB, Keys, Values, IsChoice);
    for (const AccessGroup &Group : reverse(Groups)) {
      ChoiceSplitter Splitter(Group.Operands, Group.last(), Keys, Values);
      // Copies of the coordinates in an arm would lack the other arm's lanes.
      if (any_of(Group.body(), takesDerivatives) || !Splitter.hasFewChoices())
        continue;
      Splitter.split(Group);
      Changed = true;
    }
  }
  return Changed;
}
