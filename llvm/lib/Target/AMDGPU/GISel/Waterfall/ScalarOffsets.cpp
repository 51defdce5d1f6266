//===- ScalarOffsets.cpp --------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Sources disagree on whether soffset counts in the bounds check. So it moves
/// only if the access is in bounds either way.
//
//===----------------------------------------------------------------------===//

#include "ScalarOffsets.h"
#include "BufferPointers/Descriptor.h"
#include "GCNSubtarget.h"
#include "GISel/Banks/Divergence.h"
#include "llvm/CodeGen/GlobalISel/GISelValueTracking.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace llvm::AMDGPU;

namespace {
enum BufferOperand {
  VectorOffset = 3,
  ScalarOffset,
  ImmediateOffset,
  CachePolicy,
  HasIndex
};
} // namespace

static bool isUntypedAccess(const MachineInstr &MI) {
  return is_contained<unsigned>(
      {G_AMDGPU_BUFFER_LOAD, G_AMDGPU_BUFFER_LOAD_UBYTE,
       G_AMDGPU_BUFFER_LOAD_SBYTE, G_AMDGPU_BUFFER_LOAD_USHORT,
       G_AMDGPU_BUFFER_LOAD_SSHORT, G_AMDGPU_BUFFER_STORE,
       G_AMDGPU_BUFFER_STORE_BYTE, G_AMDGPU_BUFFER_STORE_SHORT},
      MI.getOpcode());
}

static bool isAlwaysInBounds(MachineInstr &MI) {
  MachineFunction &MF = *MI.getMF();
  if (!MI.hasOneMemOperand() || MI.getOperand(HasIndex).getImm())
    return false;
  const MachineMemOperand &MMO = *MI.memoperands().front();
  auto *Descriptor = const_cast<Value *>(MMO.getValue());
  bufferptr::DescriptorFormat Format(MF.getSubtarget<GCNSubtarget>());
  if (!Descriptor || !Format.isCheckedRaw(Descriptor))
    return false;

  GISelValueTracking Known(MF);
  uint64_t End =
      MI.getOperand(ImmediateOffset).getImm() + MMO.getSize().getValue();
  for (unsigned Index : {VectorOffset, ScalarOffset})
    End += Known.getKnownBits(MI.getOperand(Index).getReg())
               .getMaxValue()
               .getZExtValue();
  return Format.knownLimit({Descriptor}, MF.getDataLayout())
      .getMinValue()
      .uge(End);
}

bool AMDGPU::moveScalarOffsets(MachineFunction &MF, const Divergence &Values) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF) {
    for (MachineInstr &MI : MBB) {
      if (!isUntypedAccess(MI) ||
          !Values.isDivergent(MI.getOperand(ScalarOffset).getReg()) ||
          !isAlwaysInBounds(MI))
        continue;
      MachineIRBuilder B(MI);
      MachineOperand &Vector = MI.getOperand(VectorOffset);
      MachineOperand &Scalar = MI.getOperand(ScalarOffset);
      LLT S32 = LLT::scalar(32);
      Vector.setReg(B.buildAdd(S32, Vector, Scalar).getReg(0));
      Scalar.setReg(B.buildConstant(S32, 0).getReg(0));
      Changed = true;
    }
  }
  return Changed;
}
