//===- Planner.cpp --------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The order of the decisions: no loop, then a loop over several blocks, then a
/// loop for each remaining group of accesses.
//
//===----------------------------------------------------------------------===//

#include "Planner.h"
#include "Choices.h"
#include "GISel/Banks/Divergence.h"
#include "Groups.h"
#include "Regions.h"
#include "Remarks.h"
#include "ScalarOffsets.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::AMDGPU;

static bool isOptimizing(const MachineFunction &MF) {
  return MF.getTarget().getOptLevel() != CodeGenOptLevel::None &&
         !MF.getFunction().hasOptNone();
}

bool AMDGPU::avoidWaterfalls(MachineFunction &MF, const Divergence &Values) {
  if (!isOptimizing(MF))
    return false;
  bool HasMovedOffsets = moveScalarOffsets(MF, Values);
  return branchOnChoices(MF, KeyFinder(MF, Values), Values) || HasMovedOffsets;
}

static WaterfallPlan planGroup(const AccessGroup &Group,
                               const KeyFinder &Keys) {
  // The operands of a group are all defined above it.
  auto IsInLoop = [](MachineInstr &) { return false; };
  RegisterSet Key = Keys.findKey(Group.Operands, Group.last(), IsInLoop);
  MachineIRBuilder B(Group.first());
  return {Keys.narrow(Group.Operands, Key, IsInLoop, B), &Group.last()};
}

SmallVector<WaterfallPlan, 0>
AMDGPU::planWaterfalls(MachineFunction &MF, const Divergence &Values,
                       const MachineCycleInfo &Cycles) {
  KeyFinder Keys(MF, Values);
  remarkOnSingleLoops(MF, Keys, Values, /*WithAccesses=*/!isOptimizing(MF));
  if (!isOptimizing(MF))
    return {};

  SmallVector<AccessGroup, 0> Groups;
  for (MachineBasicBlock &MBB : MF)
    Groups.append(formGroups(MBB, Keys, Values));
  for (const AccessGroup &Group : Groups)
    for (const MachineInstr &MI : Group.body())
      Keys.noteInLoop(MI);
  SmallVector<WaterfallPlan, 0> Plans =
      planRegions(Groups, Keys, Values, Cycles);
  for (const AccessGroup &Group : Groups)
    if (!Group.IsInRegion)
      Plans.push_back(planGroup(Group, Keys));
  remarkOnGroups(MF, Groups);
  return Plans;
}
