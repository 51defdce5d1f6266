//===- Narrowing.cpp ------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Does 64-bit arithmetic in 32 bits where the high word is zero or unused.
//
//===----------------------------------------------------------------------===//

#include "AMDGPU.h"
#include "Combines.h"
#include "llvm/CodeGen/GlobalISel/GISelValueTracking.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace llvm::TargetOpcode;

static constexpr LLT S32 = LLT::scalar(32);
static constexpr LLT S64 = LLT::scalar(64);

/// The low word of \p Wide, if a register already holds it.
static Register findLowWord(Register Wide, const MachineRegisterInfo &MRI) {
  const MachineInstr &Def = *MRI.getVRegDef(Wide);
  if (!isa<GExtOp, GMerge>(Def))
    return Register();
  Register Source = Def.getOperand(1).getReg();
  return MRI.getType(Source) == S32 ? Source : Register();
}

static Register buildLowWord(Register Wide, MachineIRBuilder &B) {
  if (Register Word = findLowWord(Wide, *B.getMRI()))
    return Word;
  if (std::optional<APInt> Value = getIConstantVRegVal(Wide, *B.getMRI()))
    return B.buildConstant(S32, Value->trunc(32)).getReg(0);
  return B.buildTrunc(S32, Wide).getReg(0);
}

/// Does what \p MI does to the low words. A shift must be by less than 32.
static Register buildOnLowWords(const MachineInstr &MI, MachineIRBuilder &B) {
  SmallVector<SrcOp, 3> Operands;
  for (const MachineOperand &Use : MI.uses())
    Operands.push_back(B.getMRI()->getType(Use.getReg()) == S64
                           ? buildLowWord(Use.getReg(), B)
                           : Use.getReg());
  return B.buildInstr(MI.getOpcode(), {S32}, Operands).getReg(0);
}

bool AMDGPU::narrowToWord(MachineInstr &MI, MachineIRBuilder &B,
                          GISelValueTracking &Bits) {
  auto [Dst, LHS, RHS] = MI.getFirst3Regs();
  if (B.getMRI()->getType(Dst) != S64 ||
      Bits.getKnownBits(Dst).countMinLeadingZeros() < 32 ||
      (MI.getOpcode() == G_SHL && Bits.getKnownBits(RHS).getMaxValue().uge(32)))
    return false;
  B.buildZExt(Dst, buildOnLowWords(MI, B));
  return true;
}

static bool takesLowWord(const MachineInstr &MI) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  switch (MI.getOpcode()) {
  case G_SEXT_INREG:
    return MI.getOperand(2).getImm() == 32;
  case G_UNMERGE_VALUES:
    if (!MRI.use_nodbg_empty(MI.getOperand(1).getReg()))
      return false;
    [[fallthrough]];
  case G_TRUNC:
    return MRI.getType(MI.getOperand(0).getReg()) == S32;
  default:
    return false;
  }
}

/// Computes only the low word of the result of \p MI, if there is a way.
static Register buildLowWordOnly(MachineInstr &MI, MachineIRBuilder &B) {
  switch (MI.getOpcode()) {
  case G_SHL: {
    std::optional<APInt> Amount =
        getIConstantVRegVal(MI.getOperand(2).getReg(), *B.getMRI());
    return Amount && Amount->ult(32) ? buildOnLowWords(MI, B) : Register();
  }
  case G_ADD:
  case G_SUB:
  case G_MUL:
  case G_AND:
  case G_OR:
  case G_XOR:
  case G_SELECT:
    return buildOnLowWords(MI, B);
  case G_LOAD: {
    auto &Load = cast<GLoad>(MI);
    // Local loads are paired by width.
    if (!Load.isSimple() || Load.getMemSizeInBits() != 64 ||
        !AMDGPU::isFlatGlobalAddrSpace(Load.getMMO().getAddrSpace()))
      return Register();
    MachineMemOperand *Word =
        B.getMF().getMachineMemOperand(&Load.getMMO(), 0, S32);
    return B.buildLoad(S32, Load.getPointerReg(), *Word).getReg(0);
  }
  default:
    return Register();
  }
}

/// Redefines \p Wide as an extended word, if nothing needs its high word.
static void dropHighWord(Register Wide, MachineIRBuilder &B) {
  constexpr unsigned MaxUsers = 8;
  MachineRegisterInfo &MRI = *B.getMRI();
  if (!MRI.hasAtMostUserInstrs(Wide, MaxUsers) ||
      !all_of(MRI.use_nodbg_instructions(Wide), takesLowWord))
    return;
  MachineInstr &Def = *MRI.getVRegDef(Wide);
  SaveAndRestore KeepPosition(B.getState());
  B.setInstrAndDebugLoc(Def);
  if (Register Low = buildLowWordOnly(Def, B)) {
    MRI.markUsesInDebugValueAsUndef(Wide);
    B.buildAnyExt(Wide, Low);
    Def.eraseFromParent();
  }
}

bool AMDGPU::narrowToLowWord(MachineInstr &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  Register Wide = MI.uses().begin()->getReg();
  if (MRI.getType(Wide) != S64 || !takesLowWord(MI))
    return false;
  dropHighWord(Wide, B);
  Register Low = findLowWord(Wide, MRI);
  if (!Low)
    return false;
  B.buildSExtOrTrunc(MI.getOperand(0), Low);
  if (isa<GUnmerge>(MI))
    B.buildUndef(MI.getOperand(1));
  return true;
}
