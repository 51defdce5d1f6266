//===- Keys.cpp -----------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Walks back from the operands one definition at a time. The divergent values
/// at the edge of the walk always decide the operands, so each step offers a
/// key.
//
//===----------------------------------------------------------------------===//

#include "Keys.h"
#include "AMDGPU.h"
#include "GCNSubtarget.h"
#include "GISel/Banks/BankRules.h"
#include "GISel/Banks/Divergence.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::AMDGPU;

static constexpr unsigned MaxSteps = 64;
static constexpr unsigned MaxLaneNumberDepth = 8;

KeyFinder::KeyFinder(MachineFunction &MF, const Divergence &Values)
    : MF(MF), MRI(MF.getRegInfo()), ST(MF.getSubtarget<GCNSubtarget>()),
      Values(Values), Memory(MF) {}

OperandList KeyFinder::getDivergentOperands(MachineInstr &MI) const {
  OperandList Operands;
  if (!MI.isPreISelOpcode())
    return Operands;
  for (uint32_t Set = getOperandNeeds(MI, ST).Waterfall; Set; Set &= Set - 1) {
    MachineOperand &Op = MI.getOperand(countr_zero(Set));
    if (Op.isReg() && Values.isDivergent(Op.getReg()))
      Operands.push_back(&Op);
  }
  return Operands;
}

bool KeyFinder::canRepeat(const MachineInstr &MI,
                          const MachineInstr *Last) const {
  if (const auto *Load = dyn_cast<GLoad>(&MI)) {
    if (!Load->isSimple())
      return false;
    if (!Last)
      return true;
    if (!fitsScalarLoad(MI, ST) || !Memory.isUnchangedUntil(MI, *Last))
      return false;
  } else if (MI.mayLoad() || MI.isPHI() || MI.getOpcode() == G_FREEZE ||
             getScalarForm(MI, ST) != ScalarForm::Optional) {
    return false;
  }
  bool TakesBoolean = isa<GSelect, GZext, GSext>(MI);
  return all_of(MI.explicit_operands(), [&](const MachineOperand &Op) {
    if (!Op.isReg())
      return true;
    if (!isGenericReg(Op.getReg(), MRI))
      return false;
    unsigned Bits = MRI.getType(Op.getReg()).getSizeInBits();
    return Bits % 32 == 0 || (Bits == 1 && TakesBoolean && Op.isUse());
  });
}

/// Whether the operands of \p MI are likely to have no more distinct values
/// than its result. Each further value would cost a turn.
bool KeyFinder::keepsValuesApart(const MachineInstr &MI) const {
  switch (MI.getOpcode()) {
  case COPY:
  case G_BITCAST:
  case G_INTTOPTR:
  case G_PTRTOINT:
  case G_SEXT:
  case G_ZEXT:
  case G_MERGE_VALUES:
  case G_UNMERGE_VALUES:
  case G_BUILD_VECTOR:
  case G_CONCAT_VECTORS:
    return true;
  case G_ADD:
  case G_SUB:
  case G_MUL:
  case G_SHL:
  case G_OR:
  case G_XOR:
  case G_PTR_ADD:
    return Values.isDivergent(MI.getOperand(1).getReg()) !=
           Values.isDivergent(MI.getOperand(2).getReg());
  case G_SELECT:
    return !Values.isDivergent(MI.getOperand(2).getReg()) &&
           !Values.isDivergent(MI.getOperand(3).getReg());
  case G_AND: {
    // This is how an address gets into a descriptor.
    std::optional<APInt> Mask =
        getIConstantVRegVal(MI.getOperand(2).getReg(), MRI);
    return Mask && Mask->countr_one() >= 16;
  }
  case G_LOAD:
    // An array with an entry for each lane often repeats a few values.
    return MRI.getType(MI.getOperand(0).getReg()).getSizeInBits() > 32 &&
           !followsLaneNumber(MI.getOperand(1).getReg());
  default:
    return false;
  }
}

/// Whether \p Reg may well be different in every lane, by construction.
bool KeyFinder::followsLaneNumber(Register Reg, unsigned Depth) const {
  if (Reg.isPhysical())
    return Reg == VGPR31 ||
           isEntryFunctionCC(MF.getFunction().getCallingConv());
  if (!Values.isDivergent(Reg))
    return false;
  const MachineInstr &Def = *MRI.getVRegDef(Reg);
  if (Def.mayLoad())
    return false;
  if (Depth == MaxLaneNumberDepth || Def.isPHI() || isa<GIntrinsic>(Def))
    return true;
  if (Def.getOpcode() == G_AND) {
    std::optional<APInt> Mask =
        getIConstantVRegVal(Def.getOperand(2).getReg(), MRI);
    if (Mask && Mask->popcount() < 5)
      return false;
  }
  return any_of(Def.explicit_uses(), [&](const MachineOperand &Op) {
    return Op.isReg() && followsLaneNumber(Op.getReg(), Depth + 1);
  });
}

unsigned AMDGPU::countWords(Register Reg, const MachineRegisterInfo &MRI) {
  return divideCeil(MRI.getType(Reg).getSizeInBits(), 32);
}

/// Whether a scalar load does \p MI as part of its addressing, which adds a
/// constant and an unsigned 32-bit offset to a base.
static bool foldsIntoLoad(const MachineInstr &MI,
                          const SmallPtrSetImpl<const MachineInstr *> &Repeated,
                          const MachineRegisterInfo &MRI) {
  if (const auto *Add = dyn_cast<GPtrAdd>(&MI)) {
    if (!isa<GZext>(MRI.getVRegDef(Add->getOffsetReg())) &&
        !getIConstantVRegVal(Add->getOffsetReg(), MRI))
      return false;
  } else if (!isa<GZext>(MI)) {
    return false;
  }
  return any_of(MRI.use_nodbg_instructions(MI.getOperand(0).getReg()),
                [&](const MachineInstr &User) {
                  return Repeated.contains(&User) &&
                         (isa<GLoad>(User) ||
                          foldsIntoLoad(User, Repeated, MRI));
                });
}

/// The instructions that \p MI adds to a turn that runs \p Repeated.
static unsigned
getRepeatCost(const MachineInstr &MI,
              const SmallPtrSetImpl<const MachineInstr *> &Repeated,
              const MachineRegisterInfo &MRI) {
  // A choice on the vector unit costs more before the loop than one in it.
  if (onlyMovesBits(MI) || isa<GSelect>(MI) || foldsIntoLoad(MI, Repeated, MRI))
    return 0;
  return MI.getOpcode() == G_PTR_ADD || MI.getOpcode() == G_ADD
             ? countWords(MI.getOperand(0).getReg(), MRI)
             : 1;
}

/// Whether \p Word is at an even or odd place, if it is part of a wider value.
static std::optional<unsigned> getPlaceInPair(Register Word,
                                              const MachineRegisterInfo &MRI) {
  if (!isa<GUnmerge>(MRI.getVRegDef(Word)))
    return std::nullopt;
  return MRI.getOneDef(Word)->getOperandNo() % 2;
}

bool AMDGPU::isPair(Register Low, Register High,
                    const MachineRegisterInfo &MRI) {
  std::optional<unsigned> LowPlace = getPlaceInPair(Low, MRI),
                          HighPlace = getPlaceInPair(High, MRI);
  if (LowPlace && HighPlace && MRI.getVRegDef(Low) != MRI.getVRegDef(High))
    return false;
  return LowPlace == 0u && HighPlace != 0u;
}

/// A read for each word, and a compare for each pair, which costs extra.
static unsigned getCompareCost(ArrayRef<Register> Key,
                               const MachineRegisterInfo &MRI) {
  unsigned Cost = 0;
  while (!Key.empty()) {
    Register Reg = Key.consume_front();
    unsigned Words = countWords(Reg, MRI);
    if (Words == 1 && !Key.empty() && isPair(Reg, Key.front(), MRI))
      Words += countWords(Key.consume_front(), MRI);
    Cost += Words + 2 * divideCeil(Words, 2);
  }
  return Cost;
}

/// The value of \p Key to look into next, if any: first what follows from the
/// rest, then the widest. A value waits for those that are computed from it,
/// since it may do as the key for them all.
Register KeyFinder::chooseStep(const RegisterSet &Key,
                               InstrPredicate CanEnter) const {
  SmallSetVector<MachineInstr *, 16> Earlier;
  auto AddSources = [&](MachineInstr &MI) {
    if (CanEnter(MI))
      for (const MachineOperand &Use : MI.all_uses())
        if (Values.isDivergent(Use.getReg()))
          Earlier.insert(MRI.getVRegDef(Use.getReg()));
  };
  if (Key.size() > 1)
    for (Register Reg : Key)
      AddSources(*MRI.getVRegDef(Reg));
  for (unsigned I = 0; I != Earlier.size() && I != MaxSteps; ++I)
    AddSources(*Earlier[I]);

  Register Next;
  std::pair<bool, unsigned> BestGain;
  for (Register Reg : Key) {
    MachineInstr &Def = *MRI.getVRegDef(Reg);
    if (Earlier.contains(&Def) || !CanEnter(Def))
      continue;
    bool Follows = all_of(Def.all_uses(), [&](const MachineOperand &Use) {
      return Key.contains(Use.getReg()) || !Values.isDivergent(Use.getReg());
    });
    if (std::pair Gain(Follows, countWords(Reg, MRI)); Gain > BestGain)
      std::tie(Next, BestGain) = std::tie(Reg, Gain);
  }
  return Next;
}

void KeyFinder::walkBack(ArrayRef<MachineOperand *> Operands,
                         InstrPredicate MayRepeat, StepCallback Visit) const {
  SmallDenseMap<const MachineInstr *, bool, 16> Answers;
  auto CanEnter = [&](MachineInstr &MI) {
    auto [Answer, IsNew] = Answers.try_emplace(&MI);
    if (IsNew)
      Answer->second = keepsValuesApart(MI) && MayRepeat(MI);
    return Answer->second;
  };

  RegisterSet Key;
  for (const MachineOperand *Op : Operands)
    Key.insert(Op->getReg());
  SmallPtrSet<const MachineInstr *, 16> Repeated;
  unsigned RepeatCost = 0;
  Visit(Key, getCompareCost(Key.getArrayRef(), MRI));

  for (unsigned Step = 0; Step != MaxSteps; ++Step) {
    Register Next = chooseStep(Key, CanEnter);
    if (!Next)
      return;

    const MachineInstr &Def = *MRI.getVRegDef(Next);
    for (const MachineOperand &Result : Def.defs())
      Key.remove(Result.getReg());
    if (Repeated.insert(&Def).second)
      RepeatCost += getRepeatCost(Def, Repeated, MRI);
    for (const MachineOperand &Use : Def.all_uses())
      if (Values.isDivergent(Use.getReg()) &&
          !Repeated.contains(MRI.getVRegDef(Use.getReg())))
        Key.insert(Use.getReg());
    // A load from private memory differs by lane whatever its address.
    if (Key.empty())
      return;
    Visit(Key, RepeatCost + getCompareCost(Key.getArrayRef(), MRI));
  }
}

RegisterSet KeyFinder::findRoots(ArrayRef<MachineOperand *> Operands) const {
  RegisterSet Roots;
  walkBack(
      Operands, [&](MachineInstr &MI) { return canRepeat(MI, nullptr); },
      [&](const RegisterSet &Key, unsigned) { Roots = Key; });
  return Roots;
}

RegisterSet KeyFinder::findKey(ArrayRef<MachineOperand *> Operands,
                               const MachineInstr &Last,
                               InstrPredicate IsInLoop) const {
  RegisterSet Cheapest;
  unsigned LeastCost = ~0U;
  auto MayRepeat = [&](MachineInstr &MI) {
    return (IsInLoop(MI) || !InLoops.contains(&MI)) && canRepeat(MI, &Last);
  };
  walkBack(Operands, MayRepeat, [&](const RegisterSet &Key, unsigned Cost) {
    // At the same cost in the loop, an earlier value leaves less before it.
    if (Cost <= LeastCost && none_of(Key, [&](Register Reg) {
          return IsInLoop(*MRI.getVRegDef(Reg));
        }))
      std::tie(Cheapest, LeastCost) = std::tie(Key, Cost);
  });
  return Cheapest;
}

MachineInstr *AMDGPU::cloneInstr(MachineInstr &MI, bool IsUnchanged,
                                 function_ref<Register(Register)> MapUse,
                                 DenseMap<Register, Register> &NewResults) {
  MachineFunction &MF = *MI.getMF();
  MachineInstr *Clone = MF.CloneMachineInstr(&MI);
  for (MachineOperand &Use : Clone->all_uses())
    Use.setReg(MapUse(Use.getReg()));
  for (MachineOperand &Result : Clone->defs()) {
    Register New = MF.getRegInfo().cloneVirtualRegister(Result.getReg());
    NewResults.try_emplace(Result.getReg(), New);
    Result.setReg(New);
  }
  if (const auto *Load = dyn_cast<GLoad>(&MI); Load && IsUnchanged) {
    const MachineMemOperand &MMO = Load->getMMO();
    Clone->setMemRefs(
        MF, MF.getMachineMemOperand(&MMO, MMO.getFlags() | MONoClobber));
  }
  return Clone;
}

/// The value of \p Reg in one turn. \p InTurn starts with the key.
Register KeyFinder::repeat(Register Reg, DenseMap<Register, Register> &InTurn,
                           InstrPredicate IsInLoop, MachineIRBuilder &B) const {
  if (!Values.isDivergent(Reg))
    return Reg;
  if (Register Known = InTurn.lookup(Reg))
    return Known;

  MachineInstr &Def = *MRI.getVRegDef(Reg);
  MachineInstr *Clone = cloneInstr(
      Def, /*IsUnchanged=*/true,
      [&](Register Use) { return repeat(Use, InTurn, IsInLoop, B); }, InTurn);
  // A load under a branch may be invalid for the keys that do not take it.
  if (IsInLoop(Def))
    Def.getParent()->insert(Def.getIterator(), Clone);
  else
    B.getMBB().insert(B.getInsertPt(), Clone);
  return InTurn.lookup(Reg);
}

SmallVector<MachineInstr *, 2>
KeyFinder::narrow(ArrayRef<MachineOperand *> Operands, const RegisterSet &Key,
                  InstrPredicate IsInLoop, MachineIRBuilder &B) const {
  SmallVector<MachineInstr *, 2> Copies;
  DenseMap<Register, Register> InTurn;
  for (Register Reg : Key) {
    LLT Ty = MRI.getType(Reg);
    if (Ty != LLT::scalar(1)) {
      Copies.push_back(B.buildCopy(Ty, Reg));
      InTurn[Reg] = Copies.back()->getOperand(0).getReg();
      continue;
    }
    Copies.push_back(B.buildZExt(LLT::scalar(32), Reg));
  }
  // After all copies, which must lie together.
  for (MachineInstr *Copy : Copies)
    if (Copy->getOpcode() == G_ZEXT)
      InTurn[Copy->getOperand(1).getReg()] =
          B.buildICmp(CmpInst::ICMP_NE, LLT::scalar(1), Copy->getOperand(0),
                      B.buildConstant(LLT::scalar(32), 0))
              .getReg(0);
  for (MachineOperand *Op : Operands)
    Op->setReg(repeat(Op->getReg(), InTurn, IsInLoop, B));
  return Copies;
}
