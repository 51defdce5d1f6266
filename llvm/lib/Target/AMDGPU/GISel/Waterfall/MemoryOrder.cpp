//===- MemoryOrder.cpp ----------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Only whole objects are told apart, since a buffer access names its
/// descriptor and not its place.
//
//===----------------------------------------------------------------------===//

#include "MemoryOrder.h"
#include "AMDGPU.h"
#include "FunctionAnalyses.h"
#include "GCNSubtarget.h"
#include "Obstacles.h"
#include "llvm/Analysis/ScopedNoAliasAA.h"

using namespace llvm;
using namespace llvm::AMDGPU;

BatchAAResults &MemoryOrder::getAliases() const {
  if (!Aliases) {
    Analyses.emplace(AMDGPU::makeAnalyses(MF.getTarget()));
    Aliases.emplace(Analyses->getResult<AAManager>(MF.getFunction()));
    Aliases->enableCrossIterationMode();
  }
  return *Aliases;
}

static MemoryLocation getObject(const MachineMemOperand &MMO) {
  return MemoryLocation::getBeforeOrAfter(MMO.getValue());
}

/// Whether nothing writes the memory while the function runs.
bool MemoryOrder::isConstant(const MachineMemOperand &MMO) const {
  return MMO.isInvariant() ||
         (MMO.getValue() &&
          !isModSet(getAliases().getModRefInfoMask(getObject(MMO))));
}

/// Whether address spaces or restrict pointers keep the two accesses apart.
bool MemoryOrder::areApart(const MachineInstr &A, const MachineInstr &B) const {
  if (!A.hasOneMemOperand() || !B.hasOneMemOperand())
    return false;
  const MachineMemOperand &X = *A.memoperands()[0], &Y = *B.memoperands()[0];
  auto Excludes = [](const AAMDNodes &One, const AAMDNodes &Other) {
    return !ScopedNoAliasAAResult::mayAliasInScopes(One.Scope, Other.NoAlias);
  };
  return !addrspacesMayAlias(X.getAddrSpace(), Y.getAddrSpace()) ||
         Excludes(X.getAAInfo(), Y.getAAInfo()) ||
         Excludes(Y.getAAInfo(), X.getAAInfo()) ||
         (X.getValue() && Y.getValue() &&
          getAliases().isNoAlias(getObject(X), getObject(Y)));
}

bool MemoryOrder::mustKeepOrder(const MachineInstr &A,
                                const MachineInstr &B) const {
  auto MayChange = [&](const MachineInstr &MI) {
    return MI.mayLoadOrStore() &&
           !all_of(MI.memoperands(), [&](const MachineMemOperand *MMO) {
             return isConstant(*MMO);
           });
  };
  return ((writesMemory(A) && MayChange(B)) ||
          (writesMemory(B) && MayChange(A))) &&
         !areApart(A, B);
}

/// Whether \p MI may write memory in ways that no operand describes, or make
/// the writes of others visible.
static bool hidesWrites(const MachineInstr &MI) {
  return MI.hasOrderedMemoryRef() && !steersLanes(MI);
}

/// Whether \p Holds for all that can run from \p From, or from the function's
/// start if that is null, up to and including \p To. A long way counts as no.
static bool holdsOnAllPaths(const MachineInstr *From, const MachineInstr &To,
                            function_ref<bool(const MachineInstr &)> Holds) {
  unsigned Budget = 1024;
  SmallPtrSet<const MachineBasicBlock *, 8> Visited;
  SmallVector<std::pair<const MachineBasicBlock *, const MachineInstr *>>
      Worklist = {{To.getParent(), &To}};
  while (!Worklist.empty()) {
    auto [MBB, MI] = Worklist.pop_back_val();
    for (; MI && MI != From; MI = MI->getPrevNode())
      if (!MI->isDebugInstr() && (!--Budget || !Holds(*MI)))
        return false;
    if (MI)
      continue;
    for (const MachineBasicBlock *Pred : MBB->predecessors())
      if (Visited.insert(Pred).second)
        Worklist.emplace_back(Pred, Pred->empty() ? nullptr : &Pred->back());
  }
  return true;
}

bool MemoryOrder::isUnchangedUntil(const MachineInstr &Load,
                                   const MachineInstr &Last) const {
  const MachineMemOperand &MMO = *Load.memoperands()[0];
  bool IsEntry = isEntryFunctionCC(MF.getFunction().getCallingConv());
  if (MMO.isInvariant() || isConstantAddressSpace(MMO.getAddrSpace()) ||
      (IsEntry && isConstant(MMO)))
    return true;
  if (MMO.getFlags() & MONoClobber)
    return holdsOnAllPaths(&Load, Last, [&](const MachineInstr &MI) {
      return !hidesWrites(MI) && !mustKeepOrder(Load, MI);
    });
  return IsEntry && holdsOnAllPaths(nullptr, Last, [](const MachineInstr &MI) {
           return !hidesWrites(MI) && !writesMemory(MI);
         });
}
