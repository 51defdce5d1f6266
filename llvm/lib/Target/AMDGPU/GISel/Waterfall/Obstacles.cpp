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

using namespace llvm;
using namespace llvm::AMDGPU;

bool AMDGPU::writesMemory(const MachineInstr &MI) {
  // All image operations share an opcode that may store.
  return MI.mayStore() &&
         any_of(MI.memoperands(), std::mem_fn(&MachineMemOperand::isStore));
}

bool AMDGPU::mustKeepOrder(const MachineInstr &A, const MachineInstr &B) {
  auto MayChange = [](const MachineInstr &MI) {
    return MI.mayLoadOrStore() &&
           !all_of(MI.memoperands(),
                   std::mem_fn(&MachineMemOperand::isInvariant));
  };
  return (writesMemory(A) && MayChange(B)) || (writesMemory(B) && MayChange(A));
}

bool AMDGPU::isSample(const MachineInstr &MI) {
  if (MI.getOpcode() != G_AMDGPU_INTRIN_IMAGE_LOAD &&
      MI.getOpcode() != G_AMDGPU_INTRIN_IMAGE_LOAD_D16)
    return false;
  const ImageDimIntrinsicInfo *Info =
      getImageDimIntrinsicInfo(getIntrinsicID(MI));
  return getMIMGBaseOpcodeInfo(Info->BaseOpcode)->Sampler;
}

StringRef AMDGPU::findObstacle(const MachineInstr &MI) {
  if (MI.isCall() || MI.getOpcode() == ADJCALLSTACKUP)
    return "a call";
  if (MI.isTerminator())
    return "a branch";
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
