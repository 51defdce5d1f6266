//===- Planner.cpp --------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// A group grows from one access down its block. Whatever lies between its
/// accesses moves above or below the loop where it can, since the body runs
/// once for each key.
//
//===----------------------------------------------------------------------===//

#include "Planner.h"
#include "GCNSubtarget.h"
#include "GISel/Banks/BankRules.h"
#include "GISel/Banks/Divergence.h"
#include "Hoisting.h"
#include "Keys.h"
#include "Obstacles.h"
#include "Remarks.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace llvm::AMDGPU;

/// Limits on one group: the vector registers that its accesses read and write,
/// the instructions between two accesses, and those of them that may join the
/// body.
static constexpr unsigned MaxLiveWords = 48;
static constexpr unsigned MaxDistance = 128;
static constexpr unsigned MaxPulled = 12;
static constexpr unsigned MaxAccesses = 32;

namespace {

class Group {
public:
  Group(MachineInstr &First, const KeyFinder &Keys, const Divergence &Values)
      : First(First), MRI(First.getMF()->getRegInfo()), Keys(Keys),
        Values(Values),
        Roots(Keys.findRoots(Keys.getDivergentOperands(First))) {
    addAccess(First);
  }

  /// Returns what ended the group.
  StringRef grow();
  /// Puts the instructions in their places.
  WaterfallPlan commit();

  const RegisterSet &getRoots() const { return Roots; }
  ArrayRef<MachineInstr *> getAccesses() const { return Accesses; }

private:
  using InstrSet = SmallSetVector<MachineInstr *, 16>;

  bool isDefinedAbove(const MachineOperand &Use) const {
    MachineInstr *Def = MRI.getVRegDef(Use.getReg());
    return !Body.contains(Def) && !Below.contains(Def);
  }
  bool hasOperandsAbove(const MachineInstr &MI) const {
    return all_of(MI.all_uses(), [&](const MachineOperand &Use) {
      return isDefinedAbove(Use);
    });
  }
  bool conflictsWith(const MachineInstr &MI, const InstrSet &Others) const {
    return MI.mayLoadOrStore() &&
           any_of(Others, [&](const MachineInstr *Other) {
             return mustKeepOrder(MI, *Other);
           });
  }

  bool sharesKey(MachineInstr &MI) const;
  bool canRunInBody(MachineInstr &MI) const;
  InstrSet findNeeded(MachineInstr &Access) const;
  void addAccess(MachineInstr &Access);
  StringRef tryAddAccess(MachineInstr &Access);

  MachineInstr &First;
  const MachineRegisterInfo &MRI;
  const KeyFinder &Keys;
  const Divergence &Values;
  RegisterSet Roots;
  SmallVector<MachineInstr *, 8> Accesses;
  InstrSet Body;
  InstrSet Below;
  SmallDenseSet<Register, 16> Live;
  unsigned LiveWords = 0;
};

} // namespace

bool Group::sharesKey(MachineInstr &MI) const {
  OperandList Operands = Keys.getDivergentOperands(MI);
  return !Operands.empty() && MI.mayLoadOrStore() &&
         all_of(
             Operands,
             [&](const MachineOperand *Op) { return isDefinedAbove(*Op); }) &&
         all_of(Keys.findRoots(Operands),
                [&](Register Root) { return Roots.contains(Root); });
}

bool Group::canRunInBody(MachineInstr &MI) const {
  if (!Keys.getDivergentOperands(MI).empty())
    return false;
  // Scalars and lane masks hold only what the last turn wrote.
  return all_of(MI.defs(), [&](const MachineOperand &Def) {
    Register Reg = Def.getReg();
    if (!Values.isDivergent(Reg) || !isGenericReg(Reg, MRI))
      return false;
    return MRI.getType(Reg) != LLT::scalar(1) ||
           (MI.getNumExplicitDefs() == 1 && MRI.hasOneNonDBGUse(Reg));
  });
}

/// \p Access, and all from below the loop that must run before it.
Group::InstrSet Group::findNeeded(MachineInstr &Access) const {
  InstrSet Needed;
  Needed.insert(&Access);
  bool HasAllMemory = false;
  for (unsigned I = 0; I != Needed.size(); ++I) {
    const MachineInstr &MI = *Needed[I];
    for (const MachineOperand &Use : MI.all_uses())
      if (MachineInstr *Def = MRI.getVRegDef(Use.getReg()); Below.contains(Def))
        Needed.insert(Def);
    if (HasAllMemory || !conflictsWith(MI, Below))
      continue;
    HasAllMemory = true;
    for (MachineInstr *Other : Below)
      if (Other->mayLoadOrStore())
        Needed.insert(Other);
  }
  return Needed;
}

void Group::addAccess(MachineInstr &Access) {
  OperandList KeyOperands = Keys.getDivergentOperands(Access);
  for (MachineOperand &Op : Access.explicit_operands())
    if (Op.isReg() && Values.isDivergent(Op.getReg()) &&
        !is_contained(KeyOperands, &Op) && Live.insert(Op.getReg()).second)
      LiveWords += divideCeil(MRI.getType(Op.getReg()).getSizeInBits(), 32);
  Accesses.push_back(&Access);
  Body.insert(&Access);
}

StringRef Group::tryAddAccess(MachineInstr &Access) {
  if (LiveWords >= MaxLiveWords || Accesses.size() == MaxAccesses)
    return "the limit on registers";
  if (isSample(Access) && !hasOperandsAbove(Access))
    return "coordinates that come from an earlier access";

  InstrSet Needed = findNeeded(Access);
  unsigned Cost = 0;
  for (MachineInstr *MI : drop_begin(Needed)) {
    if (!canRunInBody(*MI))
      return "code that cannot run once for each key";
    Cost += !onlyMovesBits(*MI);
  }
  if (Cost > MaxPulled)
    return "too much code that would run once for each key";

  Below.set_subtract(Needed);
  Body.insert_range(Needed);
  addAccess(Access);
  return {};
}

StringRef Group::grow() {
  if (StringRef Obstacle = findObstacle(First); !Obstacle.empty())
    return Obstacle;
  unsigned Distance = 0;
  for (MachineInstr &MI : instructionsWithoutDebug(
           std::next(First.getIterator()), First.getParent()->instr_end())) {
    if (StringRef Obstacle = findObstacle(MI); !Obstacle.empty())
      return Obstacle;
    if (sharesKey(MI)) {
      if (StringRef Obstacle = tryAddAccess(MI); !Obstacle.empty())
        return Obstacle;
      Distance = 0;
    } else if (++Distance > MaxDistance) {
      return "too much other code";
    } else if (!hasOperandsAbove(MI) || conflictsWith(MI, Body) ||
               conflictsWith(MI, Below) ||
               !Keys.getDivergentOperands(MI).empty()) {
      Below.insert(&MI);
    }
  }
  return "a branch";
}

WaterfallPlan Group::commit() {
  MachineBasicBlock &MBB = *First.getParent();
  MachineInstr &Last = *Accesses.back();
  MachineBasicBlock::iterator AfterLoop = std::next(Last.getIterator());
  for (MachineInstr *Next = &First; Next != &Last;) {
    MachineInstr *MI = std::exchange(Next, Next->getNextNode());
    if (!Body.contains(MI))
      MBB.splice(Below.contains(MI) || MI->isDebugInstr()
                     ? AfterLoop
                     : MachineBasicBlock::iterator(First),
                 &MBB, MI);
  }

  SmallVector<MachineOperand *> Operands;
  for (MachineInstr *Access : Accesses)
    append_range(Operands, Keys.getDivergentOperands(*Access));
  MachineIRBuilder B(First);
  return {Keys.narrow(Operands, B), &Last};
}

SmallVector<WaterfallPlan, 0>
AMDGPU::planWaterfalls(MachineFunction &MF, const Divergence &Values,
                       MachineOptimizationRemarkEmitter &Remarks) {
  SmallVector<WaterfallPlan, 0> Plans;
  KeyFinder Keys(MF, Values);
  bool MayReorder = MF.getTarget().getOptLevel() != CodeGenOptLevel::None &&
                    !MF.getFunction().hasOptNone();
  // By the first root of a key, what ended its last group.
  DenseMap<Register, StringRef> Obstacles;

  for (MachineBasicBlock &MBB : MF) {
    if (MayReorder) {
      if (auto Plan = planAroundLoop(MBB, Keys, Values, Remarks)) {
        Plans.push_back(std::move(*Plan));
        continue;
      }
    }
    for (auto It = MBB.begin(); It != MBB.end(); ++It) {
      if (!(It->mayLoadOrStore() || It->getOpcode() == G_SI_CALL))
        continue;
      OperandList Operands = Keys.getDivergentOperands(*It);
      if (Operands.empty())
        continue;
      Group Accesses(*It, Keys, Values);
      if (Accesses.getRoots().empty())
        continue;
      Register Root = Accesses.getRoots().front();
      bool IsPlanned = MayReorder && It->getOpcode() != G_SI_CALL;
      if (IsPlanned) {
        StringRef Earlier = std::exchange(Obstacles[Root], Accesses.grow());
        if (!Earlier.empty())
          remarkNotFused(Remarks, *It, Earlier);
      }
      remarkWaterfall(Remarks, *Operands.front(),
                      *MF.getRegInfo().getVRegDef(Root),
                      Accesses.getAccesses().size());
      if (IsPlanned)
        It = Plans.emplace_back(Accesses.commit()).LastAccess;
    }
  }
  return Plans;
}
