//===- Selection.cpp ------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Selection after the patterns have failed.
//
//===----------------------------------------------------------------------===//

#include "Selection.h"
#include "Diagnostics.h"
#include "GCNSubtarget.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/InstructionSelector.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::AMDGPU;

bool AMDGPU::selectAs(MachineInstr &MI, unsigned Opcode,
                      ArrayRef<VectorSource> Sources, bool Clamp) {
  MachineIRBuilder B(MI);
  const auto &ST = B.getMF().getSubtarget<GCNSubtarget>();
  auto New = B.buildInstr(Opcode).add(MI.getOperand(0));
  for (int I = 1, E = New->getDesc().getNumOperands(); I != E; ++I) {
    auto Is = [&](OpName Name) {
      return getNamedOperandIdx(Opcode, Name) == I;
    };
    if (Is(OpName::src0) || Is(OpName::src1) || Is(OpName::src2) ||
        Is(OpName::vdst_in))
      New.addReg(Sources.consume_front().Reg);
    else if (Is(OpName::src0_modifiers) || Is(OpName::src1_modifiers) ||
             Is(OpName::src2_modifiers))
      New.addImm(Sources.front().Modifiers |
                 (SIInstrInfo::isVOP3P(*New) ? SISrcMods::OP_SEL_1 : 0));
    else
      New.addImm(Clamp && Is(OpName::clamp));
  }
  New.setMIFlags(MI.getFlags() | MachineInstr::NoFPExcept);
  MI.eraseFromParent();
  return constrainSelectedInstRegOperands(
      *New, *ST.getInstrInfo(), *ST.getRegisterInfo(), *ST.getRegBankInfo());
}

/// The patterns for 16-bit registers are not imported. The form with a 32-bit
/// register has the same encoding.
static bool selectPackToFP8(GIntrinsic &MI, const GCNSubtarget &ST) {
  bool IsE5M3 = MI.is(Intrinsic::amdgcn_cvt_pk_fp8_f32_e5m3);
  if (!ST.useRealTrue16Insts() || !ST.hasFP8ConversionInsts() ||
      (IsE5M3 && !ST.hasFP8E5M3Insts()))
    return false;
  unsigned Opcode = MI.is(Intrinsic::amdgcn_cvt_pk_bf8_f32)
                        ? V_CVT_PK_BF8_F32_fake16_e64
                    : ST.hasFP8E5M3Insts() ? V_CVT_PK_FP8_F32_gfx1250_fake16_e64
                                           : V_CVT_PK_FP8_F32_fake16_e64;
  unsigned Half = MI.getOperand(5).getImm() ? SISrcMods::DST_OP_SEL : 0;
  return selectAs(MI, Opcode,
                  {{MI.getReg(2), Half}, {MI.getReg(3)}, {MI.getReg(4)}},
                  IsE5M3);
}

static bool selectIntrinsic(GIntrinsic &MI, InstructionSelector &Selector) {
  switch (MI.getIntrinsicID()) {
  case Intrinsic::amdgcn_cvt_pk_bf8_f32:
  case Intrinsic::amdgcn_cvt_pk_fp8_f32:
  case Intrinsic::amdgcn_cvt_pk_fp8_f32_e5m3:
    return selectPackToFP8(MI, MI.getMF()->getSubtarget<GCNSubtarget>());
  default:
    return selectBFloatIntrinsic(MI, Selector);
  }
}

bool AMDGPU::selectAfterFailure(MachineInstr &MI,
                                InstructionSelector &Selector) {
  MachineIRBuilder B(MI);
  if (MI.getOpcode() == G_FPTOSI_SAT || MI.getOpcode() == G_FPTOUI_SAT) {
    // The ordinary instructions saturate.
    MI.setDesc(
        B.getTII().get(MI.getOpcode() == G_FPTOSI_SAT ? G_FPTOSI : G_FPTOUI));
    return Selector.select(MI);
  }
  auto *Call = dyn_cast<GIntrinsic>(&MI);
  return (Call && selectIntrinsic(*Call, Selector)) || rejectIntrinsic(MI, B);
}
