//===- Obstacles.cpp ------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Tells from opcodes and memory operands what may run in a waterfall loop.
//
//===----------------------------------------------------------------------===//

#include "Obstacles.h"
#include "AMDGPU.h"
#include "AMDGPUInstrInfo.h"
#include "GCNSubtarget.h"
#include "GISel/Banks/BankRules.h"
#include "llvm/Analysis/ScopedNoAliasAA.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::AMDGPU;

bool AMDGPU::writesMemory(const MachineInstr &MI) {
  // All image operations share an opcode that may store.
  return MI.mayStore() &&
         any_of(MI.memoperands(), std::mem_fn(&MachineMemOperand::isStore));
}

/// Whether address spaces or restrict pointers keep the two accesses apart.
static bool areApart(const MachineInstr &A, const MachineInstr &B) {
  if (!A.hasOneMemOperand() || !B.hasOneMemOperand())
    return false;
  if (!addrspacesMayAlias(A.memoperands()[0]->getAddrSpace(),
                          B.memoperands()[0]->getAddrSpace()))
    return true;
  AAMDNodes X = A.memoperands()[0]->getAAInfo();
  AAMDNodes Y = B.memoperands()[0]->getAAInfo();
  return !ScopedNoAliasAAResult::mayAliasInScopes(X.Scope, Y.NoAlias) ||
         !ScopedNoAliasAAResult::mayAliasInScopes(Y.Scope, X.NoAlias);
}

bool AMDGPU::mustKeepOrder(const MachineInstr &A, const MachineInstr &B) {
  auto MayChange = [](const MachineInstr &MI) {
    return MI.mayLoadOrStore() &&
           !all_of(MI.memoperands(),
                   std::mem_fn(&MachineMemOperand::isInvariant));
  };
  return ((writesMemory(A) && MayChange(B)) ||
          (writesMemory(B) && MayChange(A))) &&
         !areApart(A, B);
}

bool AMDGPU::steersLanes(const MachineInstr &MI) {
  return is_contained<unsigned>({G_BR, G_BRCOND, SI_IF, SI_ELSE, SI_LOOP,
                                 intrinsicOp(Intrinsic::amdgcn_end_cf),
                                 intrinsicOp(Intrinsic::amdgcn_if_break)},
                                getOperation(MI));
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

bool AMDGPU::isUnchangedUntil(const MachineInstr &Load,
                              const MachineInstr &Last) {
  const MachineMemOperand &MMO = *Load.memoperands()[0];
  if (MMO.isInvariant() || isConstantAddressSpace(MMO.getAddrSpace()))
    return true;
  if (MMO.getFlags() & MONoClobber)
    return holdsOnAllPaths(&Load, Last, [&](const MachineInstr &MI) {
      return !hidesWrites(MI) && !mustKeepOrder(Load, MI);
    });
  return isEntryFunctionCC(Load.getMF()->getFunction().getCallingConv()) &&
         holdsOnAllPaths(nullptr, Last, [](const MachineInstr &MI) {
           return !hidesWrites(MI) && !writesMemory(MI);
         });
}

bool AMDGPU::takesDerivatives(const MachineInstr &MI) {
  if (MI.getOpcode() != G_AMDGPU_INTRIN_IMAGE_LOAD &&
      MI.getOpcode() != G_AMDGPU_INTRIN_IMAGE_LOAD_D16)
    return false;
  const ImageDimIntrinsicInfo *Info =
      getImageDimIntrinsicInfo(getIntrinsicID(MI));
  StringRef Name = Intrinsic::getBaseName(getIntrinsicID(MI));
  auto IsInName = [&](StringRef Part) { return Name.contains(Part); };
  // These are given the level of detail, or the derivatives.
  constexpr StringLiteral Explicit[] = {".l.", ".lz.", ".d.", ".cd."};
  return getMIMGBaseOpcodeInfo(Info->BaseOpcode)->Sampler &&
         none_of(Explicit, IsInName);
}

StringRef AMDGPU::findObstacle(const MachineInstr &MI) {
  if (MI.isCall() || MI.getOpcode() == ADJCALLSTACKUP)
    return "a call";
  if (MI.isTerminator())
    return obstacle::Branch;
  if (MI.isConvergent())
    return "an operation across lanes";
  if (MI.hasUnmodeledSideEffects() || MI.mayRaiseFPException() ||
      !(MI.isPreISelOpcode() || MI.isCopy()) ||
      any_of(MI.operands(), [](const MachineOperand &Op) {
        return Op.isReg() && Op.getReg().isPhysical();
      }))
    return "an operation with side effects";
  if (MI.hasOrderedMemoryRef() ||
      any_of(MI.memoperands(), [](const MachineMemOperand *MMO) {
        return MMO->isAtomic() || (MMO->isLoad() && MMO->isStore());
      }))
    return "an atomic or volatile access";
  // Helper lanes are switched off around a store.
  if (writesMemory(MI) &&
      MI.getMF()->getFunction().getCallingConv() == CallingConv::AMDGPU_PS)
    return "a store in a pixel shader";
  return {};
}
