//===- UseScalarOperands.cpp ----------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Keeps constants and uniform pairs out of vector registers.
///
/// Bank selection gives vector instructions vector operands, and SIFoldOperands
/// folds the plain copies and the immediates that fit. What it leaves are
/// literals that the encoding has no room for, and pairs built from scalars.
/// Each becomes a scalar if all its users can take one.
//
//===----------------------------------------------------------------------===//

#include "GCNSubtarget.h"
#include "GISel/Pipeline.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/InitializePasses.h"

#define DEBUG_TYPE "amdgpu-use-scalar-operands"

using namespace llvm;
using namespace llvm::AMDGPU;

namespace {

class ScalarOperands {
public:
  explicit ScalarOperands(MachineFunction &MF)
      : MRI(MF.getRegInfo()),
        TII(*MF.getSubtarget<GCNSubtarget>().getInstrInfo()),
        TRI(TII.getRegisterInfo()) {}

  bool tryToMakeScalar(MachineInstr &Def);

private:
  bool hasScalarValue(const MachineInstr &Def) const;
  bool hasOnlyLongEncoding(const MachineInstr &MI) const;
  bool moveUses(Register From, Register To);
  void defineScalar(Register Scalar, const MachineInstr &Def,
                    MachineInstr &Before);

  MachineRegisterInfo &MRI;
  const SIInstrInfo &TII;
  const SIRegisterInfo &TRI;
};

class AMDGPUUseScalarOperands : public MachineFunctionPass {
public:
  static char ID;

  AMDGPUUseScalarOperands() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override;

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  MachineFunctionProperties getRequiredProperties() const override {
    return MachineFunctionProperties().setIsSSA();
  }
};

} // namespace

static bool isConstantMove(const MachineInstr &MI) {
  return (MI.getOpcode() == V_MOV_B32_e32 ||
          MI.getOpcode() == V_MOV_B64_PSEUDO) &&
         MI.getOperand(1).isImm();
}

bool ScalarOperands::hasScalarValue(const MachineInstr &Def) const {
  if (isConstantMove(Def))
    return true;
  if (!Def.isRegSequence() || Def.getNumOperands() != 5 ||
      TRI.getRegSizeInBits(Def.getOperand(0).getReg(), MRI) != 64)
    return false;
  return all_of(Def.all_uses(), [&](const MachineOperand &Use) {
    const MachineInstr *Word = MRI.getVRegDef(Use.getReg());
    if (!Word || Use.getSubReg())
      return false;
    // A copy that reads exec holds a value that leaves a divergent loop.
    return Word->isImplicitDef() || isConstantMove(*Word) ||
           (Word->isCopy() && Word->getNumOperands() == 2 &&
            Word->getOperand(1).getReg().isVirtual() &&
            TRI.isSGPRReg(MRI, Word->getOperand(1).getReg()));
  });
}

/// An instruction that can shrink takes a literal then, or needs the vector
/// register in order to shrink.
bool ScalarOperands::hasOnlyLongEncoding(const MachineInstr &MI) const {
  return (SIInstrInfo::isVOP3(MI) || SIInstrInfo::isVOP3P(MI)) &&
         (!TII.hasVALU32BitEncoding(MI.getOpcode()) ||
          TII.hasAnyModifiersSet(MI));
}

/// Moves all uses or none.
bool ScalarOperands::moveUses(Register From, Register To) {
  SmallVector<MachineOperand *> Uses(
      make_pointer_range(MRI.use_nodbg_operands(From)));
  MachineOperand Scalar = MachineOperand::CreateReg(To, /*isDef=*/false);
  for (auto [I, Use] : enumerate(Uses)) {
    const MachineInstr &User = *Use->getParent();
    if (hasOnlyLongEncoding(User) && !Use->isImplicit() && !Use->isTied() &&
        !Use->getSubReg() &&
        TII.isOperandLegal(User, Use->getOperandNo(), &Scalar)) {
      Use->setReg(To);
      Use->setIsKill(false);
      continue;
    }
    for (MachineOperand *Moved : ArrayRef(Uses).take_front(I))
      Moved->setReg(From);
    return false;
  }
  return !Uses.empty();
}

void ScalarOperands::defineScalar(Register Scalar, const MachineInstr &Def,
                                  MachineInstr &Before) {
  auto Build = [&](unsigned Opcode) {
    return BuildMI(*Before.getParent(), Before, Before.getDebugLoc(),
                   TII.get(Opcode), Scalar);
  };
  if (Def.isImplicitDef()) {
    Build(IMPLICIT_DEF);
  } else if (Def.isCopy()) {
    MRI.clearKillFlags(Def.getOperand(1).getReg());
    Build(COPY).add(Def.getOperand(1));
  } else if (!Def.isRegSequence()) {
    Build(Def.getOpcode() == V_MOV_B32_e32 ? S_MOV_B32 : S_MOV_B64_IMM_PSEUDO)
        .add(Def.getOperand(1));
  } else {
    MachineInstrBuilder Pair = Build(REG_SEQUENCE);
    for (unsigned OpIdx : {1, 3}) {
      Register Word = MRI.createVirtualRegister(&SReg_32RegClass);
      defineScalar(Word, *MRI.getVRegDef(Def.getOperand(OpIdx).getReg()),
                   *Pair);
      Pair.addUse(Word).add(Def.getOperand(OpIdx + 1));
    }
  }
}

bool ScalarOperands::tryToMakeScalar(MachineInstr &Def) {
  if (!hasScalarValue(Def))
    return false;
  Register Vector = Def.getOperand(0).getReg();
  if (!Vector.isVirtual() || !TRI.isVGPR(MRI, Vector))
    return false;
  Register Scalar = MRI.createVirtualRegister(
      Def.getOpcode() == V_MOV_B32_e32 ? &SReg_32RegClass : &SReg_64RegClass);
  if (!moveUses(Vector, Scalar))
    return false;
  defineScalar(Scalar, Def, Def);
  MRI.replaceRegWith(Vector, Scalar);
  Def.eraseFromParent();
  return true;
}

/// The scheduler moves a copy from a physical register up to its definition,
/// even past the write that starts the tuple which the copy was coalesced into.
static bool expandCopyFromSCC(MachineInstr &MI) {
  if (!MI.isCopy() || MI.getOperand(1).getReg() != SCC)
    return false;
  MachineFunction &MF = *MI.getMF();
  MachineRegisterInfo &MRI = MF.getRegInfo();
  Register Dst = MI.getOperand(0).getReg();
  if (!Dst.isVirtual() || MRI.use_nodbg_empty(Dst) ||
      !MRI.constrainRegClass(Dst, &SReg_32RegClass))
    return false;
  BuildMI(*MI.getParent(), MI, MI.getDebugLoc(),
          MF.getSubtarget().getInstrInfo()->get(S_CSELECT_B32), Dst)
      .addImm(1)
      .addImm(0);
  MI.eraseFromParent();
  return true;
}

bool AMDGPUUseScalarOperands::runOnMachineFunction(MachineFunction &MF) {
  if (!MF.getProperties().hasSelected() || skipFunction(MF.getFunction()))
    return false;
  ScalarOperands Operands(MF);
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      Changed |= expandCopyFromSCC(MI) || Operands.tryToMakeScalar(MI);
  return Changed;
}

char AMDGPUUseScalarOperands::ID = 0;

INITIALIZE_PASS(AMDGPUUseScalarOperands, DEBUG_TYPE,
                "AMDGPU use scalar operands", false, false)

FunctionPass *llvm::createAMDGPUUseScalarOperandsPass() {
  return new AMDGPUUseScalarOperands();
}
