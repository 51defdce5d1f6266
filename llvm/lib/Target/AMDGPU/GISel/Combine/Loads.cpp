//===- Loads.cpp ----------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Changes how much a load reads.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUInstrInfo.h"
#include "Combines.h"
#include "GCNSubtarget.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/GlobalISel/GISelChangeObserver.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::AMDGPU;

static constexpr LLT S32 = LLT::scalar(32);

static bool readsKernelArguments(const MachineMemOperand &MMO) {
  const auto *Segment =
      MMO.getValue()
          ? dyn_cast<IntrinsicInst>(getUnderlyingObject(MMO.getValue()))
          : nullptr;
  return Segment &&
         Segment->getIntrinsicID() == Intrinsic::amdgcn_kernarg_segment_ptr;
}

bool AMDGPU::widenKernelArgumentLoad(GLoad &Load, MachineIRBuilder &B) {
  constexpr unsigned MaxBytes = 64;
  MachineFunction &MF = B.getMF();
  const MachineMemOperand &MMO = Load.getMMO();
  LLT Ty = B.getMRI()->getType(Load.getDstReg());
  if (!Ty.isVector() || !is_contained({32u, 64u}, Ty.getScalarSizeInBits()) ||
      isPowerOf2_32(Ty.getNumElements()) || !Load.isSimple() ||
      MMO.getAlign() < 4 || !readsKernelArguments(MMO) ||
      (Ty.getSizeInBits() == 96 &&
       MF.getSubtarget<GCNSubtarget>().hasScalarDwordx3Loads()))
    return false;
  LLT WideTy = Ty.changeElementCount(
      ElementCount::getFixed(bit_ceil(Ty.getNumElements())));
  // A function with few scalar registers may have no room for the tuple.
  unsigned Words = WideTy.getSizeInBits() / 32;
  if (WideTy.getSizeInBytes() > MaxBytes ||
      4 * Words > MF.getSubtarget<GCNSubtarget>().getMaxNumSGPRs(MF) ||
      !MMO.getPointerInfo().isDereferenceable(
          WideTy.getSizeInBytes(), B.getContext(), B.getDataLayout()))
    return false;
  B.buildDeleteTrailingVectorElements(
      Load.getDstReg(), B.buildLoad(WideTy, Load.getPointerReg(),
                                    *MF.getMachineMemOperand(&MMO, 0, WideTy)));
  return true;
}

bool AMDGPU::dropUnusedImageChannels(GUnmerge &Channels, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  Register Texel = Channels.getSourceReg();
  MachineInstr &Load = *MRI.getVRegDef(Texel);
  if (Load.getOpcode() != G_AMDGPU_INTRIN_IMAGE_LOAD ||
      MRI.getType(Channels.getReg(0)) != S32 || !MRI.hasOneUse(Texel))
    return false;
  const ImageDimIntrinsicInfo &Info =
      *getImageDimIntrinsicInfo(AMDGPU::getIntrinsicID(Load));
  const MIMGBaseOpcodeInfo &Kind = *getMIMGBaseOpcodeInfo(Info.BaseOpcode);
  // In these, the mask does not say which results there are.
  if (Kind.Atomic || Kind.Gather4 || Kind.MSAA)
    return false;
  unsigned FirstArgument = Load.getNumExplicitDefs() + 1;
  MachineOperand &Mask = Load.getOperand(FirstArgument + Info.DMaskIndex);
  // A status word would make one result more.
  if (popcount<unsigned>(Mask.getImm()) != int(Channels.getNumDefs()))
    return false;

  SmallVector<Register, 4> Used;
  unsigned Rest = Mask.getImm(), NewMask = 0;
  for (const MachineOperand &Channel : Channels.defs()) {
    unsigned Bit = Rest & -Rest;
    Rest -= Bit;
    if (!MRI.use_nodbg_empty(Channel.getReg())) {
      Used.push_back(Channel.getReg());
      NewMask |= Bit;
    }
  }
  if (Used.empty() || Used.size() == Channels.getNumDefs())
    return false;

  B.getObserver()->changingInstr(Load);
  Register Fewer = MRI.createGenericVirtualRegister(
      LLT::scalarOrVector(ElementCount::getFixed(Used.size()), S32));
  Load.getOperand(0).setReg(Fewer);
  Mask.setImm(NewMask);
  B.getObserver()->changedInstr(Load);
  for (const MachineOperand &Channel : Channels.defs())
    if (!is_contained(Used, Channel.getReg()))
      MRI.markUsesInDebugValueAsUndef(Channel.getReg());
  if (Used.size() == 1)
    B.buildCopy(Used[0], Fewer);
  else
    B.buildUnmerge(Used, Fewer);
  return true;
}

bool AMDGPU::assumeZeroExtension(GLoad &Load, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  if (MRI.getType(Load.getDstReg()) != S32 || Load.isAtomic() ||
      getBank(Load.getDstReg(), MRI) != Bank::Vector ||
      !is_contained({LLT::scalar(8), LLT::scalar(16)},
                    Load.getMMO().getMemoryType()))
    return false;
  B.getObserver()->changingInstr(Load);
  Load.setDesc(B.getTII().get(G_ZEXTLOAD));
  B.getObserver()->changedInstr(Load);
  return true;
}
