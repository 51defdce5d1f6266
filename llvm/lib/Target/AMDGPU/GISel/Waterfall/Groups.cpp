//===- Groups.cpp ---------------------------------------------------------===//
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

#include "Groups.h"
#include "GISel/Banks/BankRules.h"
#include "GISel/Banks/Divergence.h"
#include "Obstacles.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace llvm::AMDGPU;

/// Limits on one group: the instructions between two accesses, those of them
/// that may join the body, and the accesses.
static constexpr unsigned MaxDistance = 128;
static constexpr unsigned MaxPulled = 12;
static constexpr unsigned MaxAccesses = 32;

namespace {

class GroupBuilder {
public:
  GroupBuilder(MachineInstr &First, const KeyFinder &Keys,
               const Divergence &Values)
      : First(First), MRI(First.getMF()->getRegInfo()), Keys(Keys),
        Values(Values) {}

  AccessGroup run();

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
             return Keys.getMemory().mustKeepOrder(MI, *Other);
           });
  }

  bool sharesKey(MachineInstr &MI) const;
  bool canRunInBody(MachineInstr &MI) const;
  InstrSet findNeeded(MachineInstr &Access) const;
  void addAccess(MachineInstr &Access);
  StringRef tryAddAccess(MachineInstr &Access);
  StringRef grow();
  void reorder();

  MachineInstr &First;
  const MachineRegisterInfo &MRI;
  const KeyFinder &Keys;
  const Divergence &Values;
  AccessGroup Group;
  InstrSet Body;
  InstrSet Below;
  SmallDenseSet<Register, 16> Live;
};

} // namespace

bool GroupBuilder::sharesKey(MachineInstr &MI) const {
  OperandList Operands = Keys.getDivergentOperands(MI);
  return Keys.isDivergentAccess(MI) &&
         all_of(
             Operands,
             [&](const MachineOperand *Op) { return isDefinedAbove(*Op); }) &&
         Group.decides(Keys.findRoots(Operands));
}

bool GroupBuilder::canRunInBody(MachineInstr &MI) const {
  if (!Keys.getDivergentOperands(MI).empty() || takesDerivatives(MI))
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
GroupBuilder::InstrSet GroupBuilder::findNeeded(MachineInstr &Access) const {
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

void GroupBuilder::addAccess(MachineInstr &Access) {
  OperandList KeyOperands = Keys.getDivergentOperands(Access);
  for (MachineOperand &Op : Access.explicit_operands())
    if (Op.isReg() && Values.isDivergent(Op.getReg()) &&
        !is_contained(KeyOperands, &Op) && Live.insert(Op.getReg()).second)
      Group.LiveWords += countWords(Op.getReg(), MRI);
  Group.Accesses.push_back(&Access);
  append_range(Group.Operands, KeyOperands);
  Body.insert(&Access);
}

StringRef GroupBuilder::tryAddAccess(MachineInstr &Access) {
  if (Group.LiveWords >= MaxLiveWords || Group.Accesses.size() == MaxAccesses)
    return obstacle::TooManyRegisters;
  if (takesDerivatives(Access) && !hasOperandsAbove(Access))
    return "coordinates that come from an earlier access";

  InstrSet Needed = findNeeded(Access);
  unsigned Cost = 0;
  for (MachineInstr *MI : drop_begin(Needed)) {
    if (!canRunInBody(*MI))
      return obstacle::UnrepeatableCode;
    Cost += !onlyMovesBits(*MI);
  }
  if (Cost > MaxPulled)
    return obstacle::TooMuchRepeatedCode;

  Below.set_subtract(Needed);
  Body.insert_range(Needed);
  addAccess(Access);
  return {};
}

/// Returns what ended the group.
StringRef GroupBuilder::grow() {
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
      return obstacle::TooFarApart;
    } else if (!hasOperandsAbove(MI) || conflictsWith(MI, Body) ||
               conflictsWith(MI, Below) ||
               !Keys.getDivergentOperands(MI).empty()) {
      Below.insert(&MI);
    }
  }
  return obstacle::Branch;
}

void GroupBuilder::reorder() {
  MachineBasicBlock &MBB = *First.getParent();
  MachineInstr &Last = Group.last();
  MachineBasicBlock::iterator AfterLoop = std::next(Last.getIterator());
  for (MachineInstr *Next = &First; Next != &Last;) {
    MachineInstr *MI = std::exchange(Next, Next->getNextNode());
    if (!Body.contains(MI))
      MBB.splice(Below.contains(MI) || MI->isDebugInstr()
                     ? AfterLoop
                     : MachineBasicBlock::iterator(First),
                 &MBB, MI);
  }
}

AccessGroup GroupBuilder::run() {
  addAccess(First);
  Group.Roots = Keys.findRoots(Group.Operands);
  Group.Obstacle = grow();
  reorder();
  return std::move(Group);
}

SmallVector<AccessGroup, 0>
AMDGPU::formGroups(MachineBasicBlock &MBB, const KeyFinder &Keys,
                   const Divergence &Values,
                   function_ref<bool(MachineInstr &)> CanBegin) {
  SmallVector<AccessGroup, 0> Groups;
  for (auto It = MBB.begin(); It != MBB.end(); ++It)
    if (Keys.isDivergentAccess(*It) && (!CanBegin || CanBegin(*It)))
      It = Groups.emplace_back(GroupBuilder(*It, Keys, Values).run()).last();
  return Groups;
}
