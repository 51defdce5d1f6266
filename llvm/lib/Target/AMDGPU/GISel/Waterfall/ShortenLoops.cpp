//===- ShortenLoops.cpp ---------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// After register allocation, lets the compares of a waterfall loop write exec:
///
///                                          rest = exec
///   loop: mask = key == value        loop: exec &= key == value
///         rest = exec; exec &= mask
///         ...                              ...
///         exec ^= rest                     exec = rest = rest & ~exec
///
/// Any earlier, copies and spills could land between these writes of exec.
//
//===----------------------------------------------------------------------===//

#include "AMDGPULaneMaskUtils.h"
#include "GCNSubtarget.h"
#include "GISel/Pipeline.h"
#include "llvm/CodeGen/LiveRegUnits.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/InitializePasses.h"

#define DEBUG_TYPE "amdgpu-shorten-waterfalls"

using namespace llvm;
using namespace llvm::AMDGPU;

namespace {

class LoopShortener {
public:
  explicit LoopShortener(MachineInstr &Branch)
      : Branch(Branch), Header(*Branch.getOperand(0).getMBB()),
        ST(Branch.getMF()->getSubtarget<GCNSubtarget>()),
        TII(*ST.getInstrInfo()), TRI(*ST.getRegisterInfo()),
        Mask(LaneMaskConstants::get(ST)) {}

  bool run();

private:
  bool collectMask(MachineInstr &User, Register Reg);
  bool canRemoveMask(MachineInstr &Save) const;
  Register findSpareMask(MachineInstr &Save) const;
  void buildCompare(MachineInstr &Compare, MachineInstr &Save,
                    Register Spare) const;

  MachineInstr &Branch;
  MachineBasicBlock &Header;
  const GCNSubtarget &ST;
  const SIInstrInfo &TII;
  const SIRegisterInfo &TRI;
  const LaneMaskConstants &Mask;
  /// The compares, and the logic that joins them.
  SmallSetVector<MachineInstr *, 8> MaskCode;
};

class AMDGPUShortenWaterfalls : public MachineFunctionPass {
public:
  static char ID;

  AMDGPUShortenWaterfalls() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override;

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
};

} // namespace

static bool isCompare(const MachineInstr &MI) {
  return MI.getOpcode() == V_CMP_EQ_U32_e64 ||
         MI.getOpcode() == V_CMP_EQ_U64_e64;
}

bool LoopShortener::collectMask(MachineInstr &User, Register Reg) {
  MachineInstr *Def = User.getPrevNode();
  while (Def && !Def->modifiesRegister(Reg, &TRI))
    Def = Def->getPrevNode();
  if (!Def || !(isCompare(*Def) || Def->getOpcode() == Mask.AndOpc) ||
      Def->getOperand(0).getReg() != Reg)
    return false;
  MaskCode.insert(Def);
  return isCompare(*Def) ||
         all_of(Def->explicit_uses(), [&](const MachineOperand &Op) {
           return Op.isReg() && collectMask(*Def, Op.getReg());
         });
}

/// Whether the compares can move down to \p Save, nothing else needs the masks,
/// and the register of the remaining lanes is free all through the header.
bool LoopShortener::canRemoveMask(MachineInstr &Save) const {
  Register Rest = Save.getOperand(0).getReg();
  LiveRegUnits Compared(TRI), Masks(TRI);
  for (MachineInstr &MI : instructionsWithoutDebug(
           Header.begin(), MachineBasicBlock::iterator(Save))) {
    bool IsMaskCode = MaskCode.contains(&MI);
    for (const MachineOperand &Op : MI.operands()) {
      if (!Op.isReg() || !Op.getReg())
        continue;
      Register Reg = Op.getReg();
      if (IsMaskCode && (Op.isDef() || !isCompare(MI)))
        Masks.addReg(Reg);
      else if (TRI.regsOverlap(Reg, Rest) ||
               (Op.isDef() ? !Compared.available(Reg) : !Masks.available(Reg)))
        return false;
      else if (IsMaskCode)
        Compared.addReg(Reg);
      else if (Op.isDef())
        Masks.removeReg(Reg);
    }
  }
  Masks.removeReg(Rest);
  LiveRegUnits Live(TRI);
  Live.addLiveOuts(Header);
  for (MachineInstr *MI = &Header.back(); MI != &Save; MI = MI->getPrevNode())
    Live.stepBackward(*MI);
  return !Masks.getBitVector().anyCommon(Live.getBitVector());
}

/// Before gfx10, a compare that writes exec writes another register too.
Register LoopShortener::findSpareMask(MachineInstr &Save) const {
  LiveRegUnits Used(TRI);
  Used.addLiveOuts(Header);
  for (const MachineInstr &MI : Header)
    if (!MaskCode.contains(const_cast<MachineInstr *>(&MI)) || isCompare(MI))
      for (const MachineOperand &Use : MI.all_uses())
        Used.addReg(Use.getReg());
  Used.addReg(Save.getOperand(0).getReg());
  const MachineRegisterInfo &MRI = Header.getParent()->getRegInfo();
  if (Used.available(VCC))
    return VCC;
  for (MCPhysReg Reg : SGPR_64RegClass)
    if (Used.available(Reg) && !MRI.isReserved(Reg))
      return Reg;
  return Register();
}

void LoopShortener::buildCompare(MachineInstr &Compare, MachineInstr &Save,
                                 Register Spare) const {
  bool IsWide = Compare.getOpcode() == V_CMP_EQ_U64_e64;
  unsigned Opcode =
      Spare ? (IsWide ? V_CMPX_EQ_U64_e64 : V_CMPX_EQ_U32_e64)
            : (IsWide ? V_CMPX_EQ_U64_nosdst_e64 : V_CMPX_EQ_U32_nosdst_e64);
  auto New = BuildMI(Header, Save, Compare.getDebugLoc(), TII.get(Opcode));
  if (Spare)
    New.addDef(Spare, RegState::Dead);
  for (const MachineOperand &Op : Compare.explicit_uses())
    New.add(Op);
  New->clearKillInfo();
  TII.fixImplicitOperands(*New);
}

bool LoopShortener::run() {
  MachineInstr *Update = Branch.getPrevNode();
  auto Save = find_if(Header, [&](const MachineInstr &MI) {
    return MI.modifiesRegister(EXEC, &TRI);
  });
  if (!Update || Update->getOpcode() != Mask.XorTermOpc ||
      Save == Header.end() || Save->getOpcode() != Mask.AndSaveExecOpc ||
      Header.pred_size() != 2 || !Save->getOperand(1).isReg())
    return false;
  Register Rest = Save->getOperand(0).getReg();
  MachineBasicBlock *Before = *find_if(Header.predecessors(), [&](auto *MBB) {
    return MBB != Branch.getParent();
  });
  if (Update->getOperand(2).getReg() != Rest || Before->succ_size() != 1 ||
      any_of(Before->terminators(),
             [](const MachineInstr &MI) { return !MI.isBranch(); }) ||
      !collectMask(*Save, Save->getOperand(1).getReg()) ||
      !canRemoveMask(*Save))
    return false;
  Register Spare = ST.hasNoSdstCMPX() ? Register() : findSpareMask(*Save);
  if (!Spare && !ST.hasNoSdstCMPX())
    return false;

  BuildMI(*Before, Before->getFirstTerminator(), Save->getDebugLoc(),
          TII.get(Mask.MovOpc), Rest)
      .addReg(Mask.ExecReg);
  Header.addLiveIn(Rest);
  Header.sortUniqueLiveIns();
  for (MachineInstr *MI : MaskCode) {
    if (isCompare(*MI))
      buildCompare(*MI, *Save, Spare);
    MI->eraseFromParent();
  }
  Save->eraseFromParent();
  for (MachineInstr &MI : Header)
    MI.clearKillInfo();
  BuildMI(*Branch.getParent(), Update, Update->getDebugLoc(),
          TII.get(ST.isWave32() ? S_ANDN2_WREXEC_B32 : S_ANDN2_WREXEC_B64),
          Rest)
      .addReg(Rest);
  Update->eraseFromParent();
  return true;
}

bool AMDGPUShortenWaterfalls::runOnMachineFunction(MachineFunction &MF) {
  if (!MF.getProperties().hasSelected() || skipFunction(MF.getFunction()) ||
      MF.getSubtarget<GCNSubtarget>().getGeneration() < AMDGPUSubtarget::GFX9)
    return false;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF) {
    auto Branch = find_if(MBB.terminators(), [](const MachineInstr &MI) {
      return MI.getOpcode() == S_CBRANCH_EXECNZ;
    });
    if (Branch != MBB.end())
      Changed |= LoopShortener(*Branch).run();
  }
  return Changed;
}

char AMDGPUShortenWaterfalls::ID = 0;

INITIALIZE_PASS(AMDGPUShortenWaterfalls, DEBUG_TYPE,
                "AMDGPU shorten waterfall loops", false, false)

FunctionPass *llvm::createAMDGPUShortenWaterfallsPass() {
  return new AMDGPUShortenWaterfalls();
}
