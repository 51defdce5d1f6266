//===- Remarks.cpp --------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The wording of -Rpass=amdgpu-waterfall and -Rpass-missed=amdgpu-waterfall.
//
//===----------------------------------------------------------------------===//

#include "Remarks.h"
#include "GCNSubtarget.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

#define DEBUG_TYPE "amdgpu-waterfall"

using namespace llvm;

static StringRef describeOperand(const MachineOperand &Operand) {
  const MachineInstr &MI = *Operand.getParent();
  if (MI.getOpcode() == AMDGPU::G_SI_CALL)
    return "callee";
  bool IsImage = Operand.getOperandNo() > MI.getNumExplicitDefs() &&
                 MI.getOperand(MI.getNumExplicitDefs()).isIntrinsicID() &&
                 !isa<GIntrinsic>(MI);
  unsigned Bits =
      MI.getMF()->getRegInfo().getType(Operand.getReg()).getSizeInBits();
  if (IsImage)
    return Bits == 256 ? "image" : "sampler";
  return Bits == 128 ? "buffer descriptor" : "scalar offset";
}

static StringRef describeSource(const MachineInstr &Source) {
  if (Source.mayLoad())
    return "a load";
  if (Source.isPHI())
    return "a join of branches";
  if (isa<GSelect>(Source))
    return "a choice";
  if (Source.isCopy())
    return "an argument or a call";
  return "arithmetic";
}

void AMDGPU::remarkWaterfall(MachineOptimizationRemarkEmitter &Remarks,
                             const MachineOperand &Operand,
                             const MachineInstr &Source, unsigned Operations) {
  Remarks.emit([&] {
    const MachineInstr &MI = *Operand.getParent();
    MachineOptimizationRemark Remark(DEBUG_TYPE, "Loop", MI.getDebugLoc(),
                                     MI.getParent());
    Remark << "waterfall loop around " << ore::NV("Operations", Operations)
           << (Operations == 1 ? " operation" : " operations") << ": the "
           << ore::NV("Operand", describeOperand(Operand))
           << " differs by lane because of "
           << ore::NV("Source", describeSource(Source));
    if (Source.getDebugLoc())
      Remark << " at " << ore::NV("SourceLocation", Source.getDebugLoc());
    return Remark;
  });
}

void AMDGPU::remarkNotFused(MachineOptimizationRemarkEmitter &Remarks,
                            const MachineInstr &Access, StringRef Obstacle) {
  Remarks.emit([&] {
    return MachineOptimizationRemarkMissed(
               DEBUG_TYPE, "NotFused", Access.getDebugLoc(), Access.getParent())
           << "this access is kept out of an earlier waterfall loop by "
           << ore::NV("Obstacle", Obstacle);
  });
}
