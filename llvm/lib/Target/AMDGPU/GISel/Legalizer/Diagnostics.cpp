//===- Diagnostics.cpp ----------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Names operations as the IR does.
//
//===----------------------------------------------------------------------===//

#include "Diagnostics.h"
#include "GCNSubtarget.h"
#include "NativeBFloat.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::AMDGPU;

void AMDGPU::reportUnsupported(const Twine &What, const Function &F,
                               const DebugLoc &Location,
                               const GCNSubtarget &ST) {
  F.getContext().diagnose(DiagnosticInfoUnsupported(
      F, What + " is not supported on " + ST.getCPU(), Location));
}

std::string AMDGPU::describeOperation(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  std::string Text;
  raw_string_ostream OS(Text);
  OS << (Call ? Intrinsic::getBaseName(Call->getIntrinsicID())
              : I.getOpcodeName());
  if (isa<CastInst>(I))
    OS << " from " << *I.getOperand(0)->getType() << " to " << *I.getType();
  else if (!I.getType()->isVoidTy() && !isa<CmpInst>(I))
    OS << " of type " << *I.getType();
  else if (!Call || !Call->arg_empty())
    OS << " of type " << *I.getOperand(0)->getType();
  return Text;
}

/// How the name of the intrinsic behind \p MI ends; empty if there is none.
static std::string getNamePattern(const MachineInstr &MI) {
  for (const MachineOperand &Op : MI.operands()) {
    if (!Op.isIntrinsicID())
      continue;
    if (Op.getIntrinsicID() != Intrinsic::donothing)
      return Intrinsic::getBaseName(Op.getIntrinsicID()).str();
    Intrinsic::ID ID = MI.getOperand(Op.getOperandNo() + 2).getImm();
    return ID ? Intrinsic::getBaseName(ID).str() : "";
  }
  StringRef Name =
      MI.getMF()->getSubtarget().getInstrInfo()->getName(MI.getOpcode());
  if (!Name.consume_front("G_AMDGPU_") ||
      !(Name.contains("BUFFER") || Name.contains("BVH")))
    return "";
  std::string Pattern = Name.lower();
  replace(Pattern, '_', '.');
  return Pattern;
}

/// Generic instructions have lost the IR types, so look for the call.
static std::string describeSource(const MachineInstr &MI, StringRef Pattern) {
  const MachineOperand *Data = find_if(
      MI.operands(), [](const MachineOperand &Op) { return Op.isReg(); });
  LLT Ty = Data == MI.operands_end()
               ? LLT()
               : MI.getMF()->getRegInfo().getType(Data->getReg());
  const DataLayout &DL = MI.getMF()->getDataLayout();
  const Instruction *Best = nullptr;
  int BestScore = -1;
  for (const Instruction &I : instructions(MI.getMF()->getFunction())) {
    const auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (!Call)
      continue;
    StringRef Name = Intrinsic::getBaseName(Call->getIntrinsicID());
    if (!Name.ends_with(Pattern) && getHalfTwinName(Name) != Pattern)
      continue;
    bool HasSize = Ty.isValid() && I.getType()->isSized() &&
                   DL.getTypeSizeInBits(I.getType()) == Ty.getSizeInBits();
    int Score = 2 * (I.getDebugLoc() == MI.getDebugLoc()) + HasSize;
    if (Score > BestScore)
      std::tie(Best, BestScore) = std::pair(&I, Score);
  }
  if (Best)
    return describeOperation(*Best);
  std::string Text = Pattern.str();
  if (Ty.isValid())
    Text += " of " + utostr(Ty.getSizeInBits()) + " bits";
  return Text;
}

bool AMDGPU::rejectIntrinsic(MachineInstr &MI, MachineIRBuilder &B) {
  std::string Pattern = getNamePattern(MI);
  if (Pattern.empty())
    return false;
  MachineFunction &MF = *MI.getMF();
  const auto &ST = MF.getSubtarget<GCNSubtarget>();
  reportUnsupported(describeSource(MI, Pattern), MF.getFunction(),
                    MI.getDebugLoc(), ST);

  MachineRegisterInfo &MRI = MF.getRegInfo();
  B.setInstrAndDebugLoc(MI);
  for (const MachineOperand &Def : MI.defs()) {
    if (!MF.getProperties().hasRegBankSelected()) {
      B.buildUndef(Def);
      continue;
    }
    if (const TargetRegisterClass *Class =
            ST.getRegisterInfo()->getConstrainedRegClassForOperand(Def, MRI))
      MRI.setRegClass(Def.getReg(), Class);
    B.buildInstr(IMPLICIT_DEF).addDef(Def.getReg());
  }
  MI.eraseFromParent();
  return true;
}
