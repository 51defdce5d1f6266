//===- Regions.cpp --------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// A region is entered at one point and left at one. It grows along its
/// "spine", the blocks that all of its lanes pass once, and takes in what lies
/// between them. Each turn runs all of it, so it must hold little but accesses.
///
/// What is uniform in a region does not depend on the key. Every turn therefore
/// takes the same uniform branches, and leaves the same uniform values behind.
//
//===----------------------------------------------------------------------===//

#include "Regions.h"
#include "GCNSubtarget.h"
#include "GISel/Banks/BankRules.h"
#include "GISel/Banks/Divergence.h"
#include "Obstacles.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/MachinePostDominators.h"

using namespace llvm;
using namespace llvm::AMDGPU;

/// The instructions that a group saves in each turn by having no loop of its
/// own. Under a branch, that loop would have taken fewer turns.
static constexpr int TurnCost = 7;
static constexpr int ConditionalTurnCost = 5;
static constexpr unsigned MaxInstructions = 256;
static constexpr unsigned MaxBlocks = 16;

namespace {

struct Context {
  KeyFinder &Keys;
  const Divergence &Values;
  const MachineCycleInfo &Cycles;
  MachinePostDominatorTree PDT;
  /// The groups that are in no region yet, by their first access.
  DenseMap<const MachineInstr *, AccessGroup *> FreeGroups{0};
};

class Region {
public:
  Region(Context &C, MachineBasicBlock &Top, MachineBasicBlock::iterator Start)
      : C(C), MRI(Top.getParent()->getRegInfo()), Top(Top), Start(Start),
        Outer(C.Cycles.getCycle(&Top)) {
    Gains[Outer] = -TurnCost;
  }

  std::optional<WaterfallPlan> plan();
  /// What kept the region from taking another group.
  StringRef getObstacle() const { return Obstacle; }

private:
  using BlockSet = SmallSetVector<MachineBasicBlock *, 8>;

  /// A legal end, with how much of each list lies before it.
  struct End {
    MachineBasicBlock *MBB;
    MachineBasicBlock::iterator Point;
    /// If set, the region ends on the edge to this block.
    MachineBasicBlock *Exit;
    size_t NumGroups, NumInside, NumAbove;
    RegisterSet Key;
    int Gain;
  };

  /// The first reason since the best end is the one to report.
  bool refuse(StringRef Why) {
    if (Obstacle.empty())
      Obstacle = Why;
    return false;
  }
  bool isInside(Register Reg) const {
    return Inside.contains(MRI.getVRegDef(Reg));
  }
  bool isAlwaysRun(const MachineBasicBlock &MBB) const;
  bool canMoveAbove(const MachineInstr &MI) const;
  bool canRunInTurns(MachineInstr &MI);
  bool addGroup(AccessGroup &Group);
  bool addOther(MachineInstr &MI);
  bool addCode(MachineBasicBlock &MBB, MachineBasicBlock::iterator From,
               bool IsOnSpine);
  MachineBasicBlock *findNextOnSpine(MachineBasicBlock &From,
                                     BlockSet &Between) const;
  MachineBasicBlock *findLatchOfNextLoop(MachineBasicBlock &From) const;
  bool addBlocks(const BlockSet &Blocks);
  bool leavesLaneMask() const;
  bool mayOverwriteUniformLoad() const;
  void considerEnd(MachineBasicBlock &MBB, MachineBasicBlock::iterator Point,
                   MachineBasicBlock *Exit = nullptr);
  void grow();

  Context &C;
  MachineRegisterInfo &MRI;
  MachineBasicBlock &Top;
  MachineBasicBlock::iterator Start;
  const MachineCycle *Outer;

  SmallVector<AccessGroup *> Groups;
  SmallVector<MachineOperand *> Operands;
  unsigned LiveWords = 0;
  SmallSetVector<MachineInstr *, 32> Inside;
  /// What moves above the loop.
  SmallVector<MachineInstr *> Above;
  SmallVector<const MachineInstr *> Stores;
  /// The instructions saved in a turn, for each pass through each cycle.
  SmallDenseMap<const MachineCycle *, int> Gains;
  std::optional<End> Best;
  StringRef Obstacle;
};

} // namespace

/// Whether each pass through the innermost cycle around \p MBB reaches it.
bool Region::isAlwaysRun(const MachineBasicBlock &MBB) const {
  const MachineCycle *Cycle = C.Cycles.getCycle(&MBB);
  return C.PDT.dominates(&MBB, Cycle == Outer ? &Top : Cycle->getHeader());
}

bool Region::canMoveAbove(const MachineInstr &MI) const {
  if (MI.isPHI() || steersLanes(MI) || MI.mayStore() ||
      any_of(
          MI.all_uses(),
          [&](const MachineOperand &Use) { return isInside(Use.getReg()); }) ||
      any_of(MI.defs(), [&](const MachineOperand &Def) {
        return C.Values.isExitMarker(Def.getReg());
      }))
    return false;
  const MachineBasicBlock &MBB = *MI.getParent();
  return !MI.mayLoad() ||
         (C.Cycles.getCycle(&MBB) == Outer && isAlwaysRun(MBB) &&
          none_of(Stores, [&](const MachineInstr *Store) {
            return C.Keys.getMemory().mustKeepOrder(MI, *Store);
          }));
}

bool Region::canRunInTurns(MachineInstr &MI) {
  if (Inside.size() + Above.size() >= MaxInstructions)
    return refuse(obstacle::TooFarApart);
  auto Uses = [&](function_ref<bool(Register)> Predicate) {
    return any_of(MI.all_uses(), [&](const MachineOperand &Use) {
      return Use.getReg().isVirtual() && Predicate(Use.getReg());
    });
  };

  if (MI.isPHI()) {
    // Such a phi has its value only in the turns that take a certain branch.
    if (!C.Values.isDivergent(MI.getOperand(0).getReg()) &&
        Uses(
            [&](Register Reg) { return getOpcodeDef<GImplicitDef>(Reg, MRI); }))
      return refuse(obstacle::UnrepeatableCode);
    return true;
  }
  if (steersLanes(MI)) {
    // The mask of a branch that began before the region has every key's lanes.
    bool IsUnbalanced = Uses([&](Register Reg) {
      return C.Values.isControlMask(Reg) && !isInside(Reg) &&
             !isInvariantValue(*MRI.getVRegDef(Reg));
    });
    return !IsUnbalanced || refuse(obstacle::Branch);
  }
  if (StringRef Why = findObstacle(MI); !Why.empty())
    return refuse(Why);
  return !takesDerivatives(MI) || refuse(obstacle::UnrepeatableCode);
}

bool Region::addGroup(AccessGroup &Group) {
  // Independent keys would multiply the turns.
  if (!Groups.empty() && !Groups.front()->decides(Group.Roots))
    return refuse("an access with another key");
  if (!Groups.empty() && LiveWords + Group.LiveWords > MaxLiveWords)
    return refuse(obstacle::TooManyRegisters);
  for (MachineInstr &MI : Group.body()) {
    if (!canRunInTurns(MI))
      return false;
    Inside.insert(&MI);
    if (writesMemory(MI))
      Stores.push_back(&MI);
  }
  Groups.push_back(&Group);
  append_range(Operands, Group.Operands);
  LiveWords += Group.LiveWords;
  const MachineBasicBlock &MBB = *Group.first().getParent();
  Gains[C.Cycles.getCycle(&MBB)] +=
      isAlwaysRun(MBB) ? TurnCost : ConditionalTurnCost;
  return true;
}

/// A divergent branch counts together with its rejoin.
static int estimateInstructions(const MachineInstr &MI) {
  if (MI.getOpcode() == SI_IF || MI.getOpcode() == SI_ELSE)
    return 3;
  return !(onlyMovesBits(MI) || MI.isPHI() || isRejoin(MI) ||
           MI.getOpcode() == G_BR || MI.getOpcode() == G_BRCOND);
}

bool Region::addOther(MachineInstr &MI) {
  if (!canRunInTurns(MI))
    return false;
  // Loops do not nest.
  if (!C.Keys.getDivergentOperands(MI).empty())
    return refuse(obstacle::UnrepeatableCode);
  if (canMoveAbove(MI)) {
    Above.push_back(&MI);
    return true;
  }
  Inside.insert(&MI);
  if (writesMemory(MI))
    Stores.push_back(&MI);
  Gains[C.Cycles.getCycle(MI.getParent())] -= estimateInstructions(MI);
  return true;
}

/// Adds the rest of \p MBB. On the spine, the region may end where the lanes
/// have joined, and after each group.
bool Region::addCode(MachineBasicBlock &MBB, MachineBasicBlock::iterator From,
                     bool IsOnSpine) {
  bool MayEnd = IsOnSpine;
  for (auto It = From;; ++It) {
    bool IsJoining = It != MBB.end() && (It->isPHI() || isRejoin(*It));
    if (!IsJoining && std::exchange(MayEnd, false))
      considerEnd(MBB, It);
    if (It == MBB.end())
      return true;
    if (AccessGroup *Group = C.FreeGroups.lookup(&*It)) {
      if (!addGroup(*Group))
        return false;
      It = Group->last();
      MayEnd = IsOnSpine;
    } else if (!It->isDebugInstr() && !addOther(*It)) {
      return false;
    }
  }
}

/// The next block that all lanes of \p From pass once, and no others do.
/// \p Between gets the blocks on the way, each after those that dominate it.
MachineBasicBlock *Region::findNextOnSpine(MachineBasicBlock &From,
                                           BlockSet &Between) const {
  MachineDomTreeNode *Node = C.PDT.getNode(&From);
  do
    Node = Node->getIDom();
  while (Node && Node->getBlock() &&
         C.Cycles.getCycle(Node->getBlock()) != Outer);
  MachineBasicBlock *Next = Node ? Node->getBlock() : nullptr;

  auto AddSuccessors = [&](MachineBasicBlock &MBB) {
    for (MachineBasicBlock *Successor : MBB.successors())
      if (Successor != Next)
        Between.insert(Successor);
  };
  AddSuccessors(From);
  for (unsigned I = 0; I != Between.size(); ++I) {
    if (I == MaxBlocks)
      return nullptr;
    AddSuccessors(*Between[I]);
  }
  // This also rules out a way back to the top, which would pass a loop's
  // header.
  auto HasNoOtherEntry = [&](MachineBasicBlock *MBB) {
    return all_of(MBB->predecessors(), [&](MachineBasicBlock *Pred) {
      return Pred == &From || Between.contains(Pred);
    });
  };
  return Next && all_of(Between, HasNoOtherEntry) && HasNoOtherEntry(Next)
             ? Next
             : nullptr;
}

/// If \p From is the preheader of a loop that is left only at its end, the
/// block of that end.
MachineBasicBlock *Region::findLatchOfNextLoop(MachineBasicBlock &From) const {
  const MachineCycle *Loop =
      From.succ_size() == 1 ? C.Cycles.getCycle(*From.succ_begin()) : nullptr;
  if (!Loop || Loop->getCyclePredecessor() != &From ||
      Loop->getNumBlocks() > MaxBlocks)
    return nullptr;
  SmallVector<MachineBasicBlock *, 1> Exiting;
  Loop->getExitingBlocks(Exiting);
  if (Exiting.size() != 1 || !Exiting[0]->isSuccessor(Loop->getHeader()))
    return nullptr;
  return Exiting[0];
}

bool Region::addBlocks(const BlockSet &Blocks) {
  for (MachineBasicBlock *MBB : Blocks) {
    // An inner loop counts as one group in the code around it.
    const MachineCycle *Cycle = C.Cycles.getCycle(MBB);
    if (Cycle != Outer && Cycle->getHeader() == MBB)
      Gains[Cycle->getParentCycle()] += TurnCost;
    if (!addCode(*MBB, MBB->begin(), /*IsOnSpine=*/false))
      return false;
  }
  return true;
}

/// A lane mask holds only the lanes of the last turn.
bool Region::leavesLaneMask() const {
  for (const MachineInstr *MI : Inside) {
    for (const MachineOperand &Def : MI->defs()) {
      Register Reg = Def.getReg();
      bool IsMask =
          MRI.getType(Reg) == LLT::scalar(1) || C.Values.isControlMask(Reg);
      if (IsMask &&
          any_of(MRI.use_nodbg_instructions(Reg),
                 [&](MachineInstr &User) { return !Inside.contains(&User); }))
        return true;
    }
  }
  return false;
}

/// One turn's stores must not change what the next turn takes as uniform.
bool Region::mayOverwriteUniformLoad() const {
  return any_of(Inside, [&](const MachineInstr *Load) {
    return Load->mayLoad() && Load->getNumExplicitDefs() &&
           !C.Values.isDivergent(Load->getOperand(0).getReg()) &&
           any_of(Stores, [&](const MachineInstr *Store) {
             return C.Keys.getMemory().mustKeepOrder(*Store, *Load);
           });
  });
}

/// The merge of a lane mask for a phi goes at the end of the incoming block.
static bool feedsBooleanPhi(const MachineBasicBlock &MBB) {
  const MachineRegisterInfo &MRI = MBB.getParent()->getRegInfo();
  for (const MachineBasicBlock *Next : MBB.successors())
    for (const MachineInstr &Phi : Next->phis())
      if (MRI.getType(Phi.getOperand(0).getReg()) == LLT::scalar(1))
        return true;
  return false;
}

void Region::considerEnd(MachineBasicBlock &MBB,
                         MachineBasicBlock::iterator Point,
                         MachineBasicBlock *Exit) {
  bool HasInnerLoop = Gains.size() > 1;
  if (MBB.empty() || Groups.size() <= (Best           ? Best->NumGroups
                                       : HasInnerLoop ? 0
                                                      : 1))
    return;
  int Gain = Gains.lookup(Outer);
  if ((Best && Gain < Best->Gain) ||
      any_of(Gains, [](const auto &Entry) { return Entry.second < 0; })) {
    refuse(obstacle::TooMuchRepeatedCode);
    return;
  }
  RegisterSet Key;
  if (!leavesLaneMask() && !mayOverwriteUniformLoad() &&
      !(Exit && feedsBooleanPhi(MBB)))
    Key = C.Keys.findKey(
        Operands, Point == MBB.begin() ? *Point : *std::prev(Point),
        [&](MachineInstr &MI) { return Inside.contains(&MI); });
  if (Key.empty()) {
    refuse(obstacle::UnrepeatableCode);
    return;
  }
  Obstacle = {};
  Best = {&MBB,          Point,        Exit,           Groups.size(),
          Inside.size(), Above.size(), std::move(Key), Gain};
}

void Region::grow() {
  if (!addCode(Top, Start, /*IsOnSpine=*/false))
    return;
  for (MachineBasicBlock *From = &Top;;) {
    BlockSet Between;
    MachineBasicBlock *Next = findNextOnSpine(*From, Between);
    MachineBasicBlock *Latch = findLatchOfNextLoop(*From);
    if (Latch) {
      // Other lanes may share the block after the loop, but not the edge to it.
      const MachineCycle &Loop = *C.Cycles.getCycle(*From->succ_begin());
      BlockSet Blocks;
      Blocks.insert(Loop.getHeader());
      for (unsigned I = 0; I != Blocks.size(); ++I)
        for (MachineBasicBlock *Successor : Blocks[I]->successors())
          if (Loop.contains(Successor))
            Blocks.insert(Successor);
      if (!addBlocks(Blocks))
        return;
      considerEnd(*Latch, Latch->end(),
                  *find_if(Latch->successors(),
                           [&](auto *MBB) { return MBB != Loop.getHeader(); }));
      Between.set_subtract(Blocks);
    }
    // A region that begins with no group is for the loop that follows.
    if (!Next || !addBlocks(Between) || Groups.empty() ||
        !addCode(*Next, Next->begin(), /*IsOnSpine=*/true))
      return;
    From = Next;
  }
}

std::optional<WaterfallPlan> Region::plan() {
  grow();
  if (!Best)
    return std::nullopt;
  Groups.truncate(Best->NumGroups);
  Above.truncate(Best->NumAbove);
  while (Inside.size() != Best->NumInside)
    Inside.pop_back();

  MachineIRBuilder B(*Best->MBB, Best->Point);
  B.setDebugLoc(Groups.front()->first().getDebugLoc());
  // Any instruction will do to mark the end.
  MachineInstr *Last = Best->Exit ? &*Best->MBB->getFirstTerminator()
                                  : B.buildUndef(LLT::scalar(32)).getInstr();
  for (MachineInstr *MI : Above)
    Top.splice(Start, MI->getParent(), MI);
  for (const MachineInstr *MI : Inside)
    C.Keys.noteInLoop(*MI);

  AccessGroup &Leader = *Groups.front();
  Operands.clear();
  for (AccessGroup *Group : Groups) {
    C.FreeGroups.erase(&Group->first());
    Group->IsInRegion = true;
    append_range(Operands, Group->Operands);
    if (Group != &Leader)
      append_range(Leader.Accesses, std::exchange(Group->Accesses, {}));
  }
  Leader.Obstacle = Obstacle.empty() ? Groups.back()->Obstacle : Obstacle;

  B.setInsertPt(Top, Start);
  auto IsInside = [&](MachineInstr &MI) { return Inside.contains(&MI); };
  return WaterfallPlan{C.Keys.narrow(Operands, Best->Key, IsInside, B), Last,
                       Best->Exit};
}

SmallVector<WaterfallPlan, 0>
AMDGPU::planRegions(MutableArrayRef<AccessGroup> Groups, KeyFinder &Keys,
                    const Divergence &Values, const MachineCycleInfo &Cycles) {
  SmallVector<WaterfallPlan, 0> Plans;
  if (Groups.empty())
    return Plans;
  MachineFunction &MF = *Groups.front().first().getMF();
  Context C{Keys, Values, Cycles, MachinePostDominatorTree(MF)};
  DenseMap<const MachineBasicBlock *, AccessGroup *> LastGroups;
  for (AccessGroup &Group : Groups) {
    C.FreeGroups[&Group.first()] = &Group;
    LastGroups[Group.first().getParent()] = &Group;
  }

  for (MachineBasicBlock *MBB :
       ReversePostOrderTraversal<MachineFunction *>(&MF)) {
    std::optional<WaterfallPlan> Plan;
    if (AccessGroup *Group = LastGroups.lookup(MBB);
        Group && !Group->IsInRegion) {
      Region FromGroup(C, *MBB, Group->first());
      Plan = FromGroup.plan();
      if (!Plan && Group->Obstacle == obstacle::Branch &&
          !FromGroup.getObstacle().empty())
        Group->Obstacle = FromGroup.getObstacle();
    }
    if (!Plan && MBB->succ_size() == 1 &&
        Cycles.getCycleDepth(*MBB->succ_begin()) > Cycles.getCycleDepth(MBB))
      Plan = Region(C, *MBB, MBB->getFirstTerminator()).plan();
    if (Plan)
      Plans.push_back(std::move(*Plan));
  }
  return Plans;
}
