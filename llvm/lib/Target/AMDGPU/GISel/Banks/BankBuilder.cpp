//===- BankBuilder.cpp ----------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Conversions between banks, and values as lists of 32-bit words.
//
//===----------------------------------------------------------------------===//

#include "BankBuilder.h"
#include "Divergence.h"
#include "GCNSubtarget.h"
#include "UniformWords.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace llvm::AMDGPU;
using namespace llvm::MIPatternMatch;

BankBuilder::OnUnit::OnUnit(BankBuilder &B, Bank Unit)
    : B(B), OuterUnit(std::exchange(B.Unit, Unit)),
      FirstNewReg(B.MRI.getNumVirtRegs()) {}

BankBuilder::OnUnit::~OnUnit() {
  for (unsigned I = FirstNewReg, E = B.MRI.getNumVirtRegs(); I != E; ++I) {
    Register Reg = Register::index2VirtReg(I);
    if (B.MRI.getRegClassOrRegBank(Reg).isNull())
      setBank(Reg, B.typeOf(Reg) == S1 ? Bank::LaneMask : B.Unit, B.MRI);
  }
  B.Unit = OuterUnit;
}

BankBuilder::BankBuilder(MachineFunction &MF, const Divergence &Values)
    : MachineIRBuilder(MF), MRI(MF.getRegInfo()),
      ST(MF.getSubtarget<GCNSubtarget>()), Values(Values) {
  for (unsigned I = 0, E = MRI.getNumVirtRegs(); I != E; ++I) {
    Register Reg = Register::index2VirtReg(I);
    if (typeOf(Reg) != S1 || !MRI.getRegBankOrNull(Reg) ||
        bankOf(Reg) != Bank::Scalar)
      continue;
    markScalarBool(Reg);
    MRI.setType(Reg, S32);
    MachineInstr *Def = MRI.getVRegDef(Reg);
    if (Def && Def->getOpcode() == G_CONSTANT) {
      MachineOperand &Value = Def->getOperand(1);
      Value.setCImm(
          ConstantInt::get(getContext(), Value.getCImm()->getValue().zext(32)));
    }
  }
}

Register BankBuilder::markScalarBool(Register Reg) {
  ScalarBools.resize(MRI.getNumVirtRegs());
  ScalarBools.set(Reg.virtRegIndex());
  return Reg;
}

bool BankBuilder::isBool(Register Reg) const {
  unsigned Index = Reg.virtRegIndex();
  return typeOf(Reg) == S1 ||
         (Index < ScalarBools.size() && ScalarBools[Index]);
}

bool BankBuilder::differsByLane(Register Reg) const {
  return bankOf(Reg) != Bank::Scalar && Values.isDivergent(Reg);
}

std::optional<APInt> BankBuilder::constantOf(Register Reg) const {
  const MachineInstr &Def = *MRI.getVRegDef(Reg);
  if (Def.getOpcode() == G_CONSTANT)
    return Def.getOperand(1).getCImm()->getValue();
  if (Def.getOpcode() == G_FCONSTANT)
    return Def.getOperand(1).getFPImm()->getValueAPF().bitcastToAPInt();
  return std::nullopt;
}

Register BankBuilder::rematerialize(const MachineInstr &Def, LLT Ty) {
  if (Ty == S1 && Def.getOpcode() == G_CONSTANT)
    return buildConstant(S1, Def.getOperand(1).getCImm()->getValue().trunc(1))
        .getReg(0);
  // No pattern puts a float constant in a 16-bit register.
  if (Ty == S16 && Def.getOpcode() == G_FCONSTANT && ST.useRealTrue16Insts())
    return buildConstant(S16, *constantOf(Def.getOperand(0).getReg()))
        .getReg(0);
  MachineInstrBuilder Clone = buildInstr(Def.getOpcode());
  Clone.addDef(MRI.createGenericVirtualRegister(Ty));
  for (const MachineOperand &Op : Def.explicit_uses())
    Clone.add(Op);
  return Clone.getReg(0);
}

Register BankBuilder::makeVector(Register Reg, Bank To) {
  if (To == Bank::Accumulator && bankOf(Reg) == Bank::Scalar)
    Reg = convert(Reg, Bank::Vector);

  OnUnit Scope(*this, To);
  LLT Ty = To == Bank::LaneMask ? S1 : typeOf(Reg);
  const MachineInstr &Def = *MRI.getVRegDef(Reg);
  if (To != Bank::Accumulator && isInvariantValue(Def))
    return rematerialize(Def, Ty);
  if (To == Bank::LaneMask && bankOf(Reg) == Bank::Scalar)
    return buildInstr(G_AMDGPU_COPY_VCC_SCC, {S1}, {Reg}).getReg(0);

  // Piece by piece, so that the pieces need not be gathered as scalars first.
  const auto *Merge = dyn_cast<GMergeLikeInstr>(&Def);
  if (To == Bank::Vector && bankOf(Reg) == Bank::Scalar && Merge &&
      sizeOf(Merge->getSourceReg(0)) >= 32 && Ty.isVector()) {
    SmallVector<SrcOp, 4> Pieces;
    for (const MachineOperand &Source : Merge->explicit_uses())
      Pieces.push_back(convert(Source.getReg(), Bank::Vector));
    return buildInstr(Merge->getOpcode(), {Ty}, Pieces).getReg(0);
  }
  return buildCopy(Ty, Reg).getReg(0);
}

Register BankBuilder::getCopiedScalar(const MachineInstr &MI) const {
  if (!MI.isCopy())
    return Register();
  Register Source = MI.getOperand(1).getReg();
  bool IsScalar = isGenericReg(Source, MRI) && bankOf(Source) == Bank::Scalar;
  return IsScalar ? Source : Register();
}

Register BankBuilder::readFirstLane(Register Reg,
                                    SmallVectorImpl<LaneRead> &Reads) {
  Words Parts;
  {
    OnUnit Scope(*this, Bank::Vector);
    bool IsPlain = isGenericReg(Reg, MRI) && bankOf(Reg) == Bank::Vector;
    Parts = split(IsPlain ? Reg : buildCopy(typeOf(Reg), Reg).getReg(0));
  }

  OnUnit Scope(*this, Bank::Scalar);
  for (auto [Index, Part] : enumerate(Parts)) {
    const MachineInstr &Def = *MRI.getVRegDef(Part);
    Register Scalar =
        isInvariantValue(Def) ? rematerialize(Def, S32) : getCopiedScalar(Def);
    if (auto Word = Scalar ? std::nullopt : findUniformWord(Reg, Index, MRI))
      Scalar =
          Word->first ? Word->first : constant(SignExtend64<32>(Word->second));
    if (!Scalar) {
      Scalar = buildInstr(G_AMDGPU_READANYLANE, {S32}, {Part}).getReg(0);
      Reads.push_back({Part, Scalar});
    }
    Part = Scalar;
  }
  if (typeOf(Reg) == S32)
    return Parts.front();
  Register Result = MRI.createGenericVirtualRegister(typeOf(Reg));
  join(Result, Parts);
  return Result;
}

Register BankBuilder::makeScalar(Register Reg) {
  if (bankOf(Reg) != Bank::LaneMask) {
    SmallVector<LaneRead, 4> Reads;
    return readFirstLane(Reg, Reads);
  }

  // The ballot clears the bits of the lanes that are off.
  OnUnit Scope(*this, Bank::Scalar);
  LLT MaskTy = LLT::scalar(ST.getWavefrontSize());
  auto Lanes = buildIntrinsic(Intrinsic::amdgcn_ballot, {MaskTy}).addUse(Reg);
  return markScalarBool(
      buildInstr(G_AMDGPU_COPY_SCC_VCC, {S32}, {Lanes}).getReg(0));
}

Register BankBuilder::convert(Register Reg, Bank To) {
  Bank From = bankOf(Reg);
  if (From == To && isGenericReg(Reg, MRI)) {
    // Even an undefined boolean is 0 or 1.
    if (To != Bank::Scalar || !isBool(Reg) ||
        !isa<GImplicitDef>(MRI.getVRegDef(Reg)))
      return Reg;
    OnUnit Scope(*this, Bank::Scalar);
    return markScalarBool(constant(0));
  }

  if (To == Bank::Scalar && From != To && Values.isDivergent(Reg))
    return makeScalar(Reg);
  MachineInstr &Def = *MRI.getVRegDef(Reg);
  if (From != To && (To == Bank::Scalar ||
                     (To == Bank::LaneMask && !isInvariantValue(Def)))) {
    if (Register Known = UniformCopies.lookup(Reg))
      return Known;
    SaveAndRestore KeepPosition(getState());
    setInsertPt(*Def.getParent(), getPointAfter(Def));
    setDebugLoc(Def.getDebugLoc());
    Register Copy = To == Bank::Scalar ? makeScalar(Reg) : makeVector(Reg, To);
    UniformCopies[Reg] = Copy;
    return Copy;
  }

  std::tuple Key(Reg, getMBB().getNumber(), static_cast<uint8_t>(To));
  if (Register Known = Converted.lookup(Key))
    return Known;
  Register Result;
  if (From == To) {
    OnUnit Scope(*this, To);
    Result = buildCopy(typeOf(Reg), Reg).getReg(0);
  } else {
    Result = makeVector(Reg, To);
  }
  Converted[Key] = Result;
  return Result;
}

Register BankBuilder::toCondition(Register Bool) {
  Bool = convert(Bool, Bank::Scalar);
  Register Inverse;
  bool IsInverted =
      mi_match(Bool, MRI, m_GXor(m_Reg(Inverse), m_SpecificICst(1)));
  const auto *Cmp =
      dyn_cast<GAnyCmp>(MRI.getVRegDef(IsInverted ? Inverse : Bool));
  // From another block, two operands would stay live in place of one boolean.
  if (!Cmp || (Cmp->getParent() != &getMBB() && !constantOf(Cmp->getRHSReg())))
    return Bool;

  OnUnit Scope(*this, Bank::Scalar);
  CmpInst::Predicate Predicate = Cmp->getCond();
  if (IsInverted)
    Predicate = CmpInst::getInversePredicate(Predicate);
  return markScalarBool(
      buildInstr(Cmp->getOpcode(), {S32},
                 {Predicate, Cmp->getLHSReg(), Cmp->getRHSReg()},
                 Cmp->getFlags())
          .getReg(0));
}

Register BankBuilder::toWord(Register Reg, unsigned ExtendOpcode) {
  LLT Ty = typeOf(Reg);
  if (Ty == S32)
    return Reg;
  if (std::optional<APInt> Value = constantOf(Reg)) {
    bool IsSigned = ExtendOpcode != G_ZEXT;
    return buildConstant(S32, IsSigned ? Value->sextOrTrunc(32)
                                       : Value->zextOrTrunc(32))
        .getReg(0);
  }
  if (!Ty.isScalar())
    Reg = buildCast(LLT::scalar(Ty.getSizeInBits()), Reg).getReg(0);
  if (sizeOf(Reg) == 32)
    return Reg;
  return buildExtOrTrunc(ExtendOpcode, S32, Reg).getReg(0);
}

BankBuilder::Words BankBuilder::split(Register Reg) {
  unsigned Size = sizeOf(Reg);
  if (Size <= 32)
    return {toWord(Reg, G_ANYEXT)};

  Words Parts;
  if (std::optional<APInt> Value = constantOf(Reg)) {
    for (unsigned Bit = 0; Bit != Size; Bit += 32)
      Parts.push_back(
          buildConstant(S32, Value->extractBits(32, Bit)).getReg(0));
    return Parts;
  }

  const auto *Merge = dyn_cast<GMergeLikeInstr>(MRI.getVRegDef(Reg));
  if (Merge && typeOf(Merge->getSourceReg(0)) == S32 &&
      Merge->getNumSources() * 32 == Size) {
    for (const MachineOperand &Source : Merge->explicit_uses())
      Parts.push_back(Source.getReg());
    return Parts;
  }

  // Copies of single words fold into their users, where a wide copy does not.
  const MachineInstr &Def = *MRI.getVRegDef(Reg);
  if (Register Source = getCopiedScalar(Def); Source && !isScalarUnit()) {
    {
      OnUnit Scope(*this, Bank::Scalar);
      Parts = split(Source);
    }
    for (Register &Part : Parts)
      Part = makeVector(Part, Bank::Vector);
    return Parts;
  }

  auto Unmerge = buildUnmerge(S32, Reg);
  for (const MachineOperand &Part : Unmerge->defs())
    Parts.push_back(Part.getReg());
  return Parts;
}

void BankBuilder::join(Register Dst, ArrayRef<Register> Parts) {
  LLT Ty = typeOf(Dst);
  unsigned Size = Ty.getSizeInBits();
  if (Size < 32)
    buildTrunc(Dst, Parts.front());
  else if (Size == 32)
    buildCast(Dst, Parts.front());
  else if (!Ty.isVector() || Ty.getElementType() == S32)
    buildMergeLikeInstr(Dst, Parts);
  else
    buildBitcast(Dst,
                 buildBuildVector(LLT::fixed_vector(Parts.size(), S32), Parts));
}
