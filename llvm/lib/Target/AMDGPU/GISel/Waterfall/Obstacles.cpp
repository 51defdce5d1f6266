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
#include "AMDGPUInstrInfo.h"
#include "GCNSubtarget.h"
#include "GISel/Banks/BankRules.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::AMDGPU;

bool AMDGPU::writesMemory(const MachineInstr &MI) {
  // All image operations share an opcode that may store.
  return MI.mayStore() &&
         any_of(MI.memoperands(), std::mem_fn(&MachineMemOperand::isStore));
}

bool AMDGPU::steersLanes(const MachineInstr &MI) {
  return is_contained<unsigned>({G_BR, G_BRCOND, SI_IF, SI_ELSE, SI_LOOP,
                                 intrinsicOp(Intrinsic::amdgcn_end_cf),
                                 intrinsicOp(Intrinsic::amdgcn_if_break)},
                                getOperation(MI));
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
  if (MI.hasUnmodeledSideEffects() || !(MI.isPreISelOpcode() || MI.isCopy()) ||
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
