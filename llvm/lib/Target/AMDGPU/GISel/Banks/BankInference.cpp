//===- BankInference.cpp --------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Two linear sweeps: the wish for a scalar travels back to the definitions,
/// then vector banks travel forward to the users that nothing holds scalar.
//
//===----------------------------------------------------------------------===//

#include "BankInference.h"
#include "AMDGPU.h"
#include "BankRules.h"
#include "Divergence.h"
#include "GCNSubtarget.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace llvm::AMDGPU;

namespace {

class BankInference {
public:
  BankInference(MachineFunction &MF, const Divergence &Values)
      : MF(MF), MRI(MF.getRegInfo()), ST(MF.getSubtarget<GCNSubtarget>()),
        Values(Values), States(MRI.getNumVirtRegs(), State::Fixed) {}

  void run();

private:
  enum class State : uint8_t {
    /// The bank is final.
    Fixed,
    /// Scalar until an operand turns out not to be.
    Open,
    /// Scalar in any case, and its operands are wanted as scalars too.
    Wanted,
  };

  /// All results of an instruction share the state of the first.
  State &stateOf(const MachineInstr &MI) {
    return States[MI.getOperand(0).getReg().virtRegIndex()];
  }
  bool definesGenericReg(const MachineInstr &MI) const {
    return (MI.isPreISelOpcode() || MI.isCopy()) && MI.getNumExplicitDefs() &&
           isGenericReg(MI.getOperand(0).getReg(), MRI);
  }
  bool isBool(Register Reg) const { return MRI.getType(Reg) == LLT::scalar(1); }

  void start(const MachineInstr &MI);
  void startPhi(const MachineInstr &Phi);
  void setScalar(const MachineInstr &MI, State NewState);
  void setVector(const MachineInstr &MI);
  void collectWishes(const MachineInstr &MI);
  void grantWishes();
  void spreadVectors();

  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  const GCNSubtarget &ST;
  const Divergence &Values;
  std::vector<State> States;
  SmallVector<Register> Wishes;
  SmallVector<Register> NewVectors;
};

} // namespace

void BankInference::setScalar(const MachineInstr &MI, State NewState) {
  stateOf(MI) = NewState;
  for (const MachineOperand &Def : MI.defs())
    setBank(Def.getReg(), Bank::Scalar, MRI);
}

void BankInference::setVector(const MachineInstr &MI) {
  stateOf(MI) = State::Fixed;
  Bank ValueBank = ST.hasMAIInsts() && getOperandNeeds(MI, ST).Accumulator
                       ? Bank::Accumulator
                       : Bank::Vector;
  for (const MachineOperand &Def : MI.defs()) {
    Register Reg = Def.getReg();
    setBank(Reg, isBool(Reg) ? Bank::LaneMask : ValueBank, MRI);
    NewVectors.push_back(Reg);
  }
}

void BankInference::startPhi(const MachineInstr &Phi) {
  Register Dst = Phi.getOperand(0).getReg();
  if (Values.isControlMask(Dst))
    return setScalar(Phi, State::Fixed);
  if (Values.isDivergent(Dst))
    return setVector(Phi);

  // A phi of one uniform value and undef counts as uniform even where lanes
  // join. In a vector register, the lanes that brought undef would hold junk.
  bool HasUndef = any_of(Phi.all_uses(), [&](const MachineOperand &Use) {
    return getOpcodeDef<GImplicitDef>(Use.getReg(), MRI);
  });
  setScalar(Phi, HasUndef || isBool(Dst) ? State::Fixed : State::Open);
}

void BankInference::start(const MachineInstr &MI) {
  if (!definesGenericReg(MI)) {
    for (const MachineOperand &Def : MI.all_defs())
      if (Def.getReg().isVirtual() &&
          getBank(Def.getReg(), MRI) != Bank::Scalar)
        NewVectors.push_back(Def.getReg());
    return;
  }
  if (MI.isPHI())
    return startPhi(MI);

  Register Dst = MI.getOperand(0).getReg();
  if (MI.isCopy() && !isGenericReg(MI.getOperand(1).getReg(), MRI)) {
    if (getBank(MI.getOperand(1).getReg(), MRI) == Bank::Scalar && !isBool(Dst))
      return setScalar(MI, State::Fixed);
    return setVector(MI);
  }

  ScalarForm Form = getScalarForm(MI, ST);
  // In a waterfall loop, a divergent load can have only scalar operands.
  if (Form == ScalarForm::None || Values.isExitMarker(Dst) ||
      (Form == ScalarForm::Optional && MI.mayLoad() && Values.isDivergent(Dst)))
    return setVector(MI);
  setScalar(MI, Form == ScalarForm::Only ? State::Fixed : State::Open);
  // The vector unit is slow at these, which is worth reading a lane for.
  bool IsHighMul = MI.getOpcode() == G_UMULH || MI.getOpcode() == G_SMULH;
  if (Form == ScalarForm::Optional && (MI.mayLoad() || IsHighMul))
    Wishes.push_back(Dst);
}

void BankInference::collectWishes(const MachineInstr &MI) {
  if (MI.getOpcode() == G_BRCOND) {
    // This keeps loop counters on the scalar unit.
    Register Condition = MI.getOperand(0).getReg();
    if (getOpcodeDef<GICmp>(Condition, MRI))
      Wishes.push_back(Condition);
    return;
  }

  if (const auto *Access = dyn_cast<GLoadStore>(&MI)) {
    // A global access can take the uniform part of its address as a scalar.
    Register Base = Access->getPointerReg();
    if (!isExtendedGlobalAddrSpace(MRI.getType(Base).getAddressSpace()))
      return;
    constexpr unsigned MaxAddends = 2;
    for (unsigned I = 0; I != MaxAddends && Values.isDivergent(Base); ++I)
      if (const auto *Add = getOpcodeDef<GPtrAdd>(Base, MRI))
        Base = Add->getBaseReg();
    Wishes.push_back(Base);
    return;
  }

  for (uint32_t Set = getOperandNeeds(MI, ST).scalar(); Set; Set &= Set - 1) {
    const MachineOperand &Op = MI.getOperand(countr_zero(Set));
    if (Op.isReg())
      Wishes.push_back(Op.getReg());
  }
}

void BankInference::grantWishes() {
  while (!Wishes.empty()) {
    Register Reg = Wishes.pop_back_val();
    if (!isGenericReg(Reg, MRI) || Values.isDivergent(Reg))
      continue;
    const MachineInstr &Def = *MRI.getVRegDef(Reg);
    // Converting one lane mask is cheaper than converting its ingredients.
    if (stateOf(Def) != State::Open || (isBool(Reg) && !isa<GICmp>(Def)))
      continue;
    stateOf(Def) = State::Wanted;
    for (const MachineOperand &Use : Def.all_uses())
      Wishes.push_back(Use.getReg());
  }
}

void BankInference::spreadVectors() {
  while (!NewVectors.empty())
    for (const MachineInstr &User :
         MRI.use_nodbg_instructions(NewVectors.pop_back_val()))
      if (definesGenericReg(User) && stateOf(User) == State::Open)
        setVector(User);
}

void BankInference::run() {
  for (const MachineBasicBlock &MBB : MF) {
    for (const MachineInstr &MI : MBB) {
      start(MI);
      if (MI.isPreISelOpcode())
        collectWishes(MI);
    }
  }
  grantWishes();
  spreadVectors();
}

void AMDGPU::inferBanks(MachineFunction &MF, const Divergence &Values) {
  BankInference(MF, Values).run();
}
