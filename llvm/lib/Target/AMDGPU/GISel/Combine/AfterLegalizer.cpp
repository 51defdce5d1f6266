//===- AfterLegalizer.cpp -------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Combines on legal operations, mostly from knowing which bits matter.
//
//===----------------------------------------------------------------------===//

#include "Combines.h"
#include "GCNSubtarget.h"
#include "GISel/Banks/BankRules.h"
#include "llvm/CodeGen/GlobalISel/GISelChangeObserver.h"
#include "llvm/CodeGen/GlobalISel/GISelValueTracking.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::AMDGPU;
using namespace llvm::MIPatternMatch;

static constexpr LLT S32 = LLT::scalar(32);
static constexpr LLT S64 = LLT::scalar(64);

/// An earlier value with the same low \p Bits bits as \p Reg, or \p Reg.
static Register skipMasking(Register Reg, unsigned Bits,
                            const MachineRegisterInfo &MRI) {
  const MachineInstr &Def = *MRI.getVRegDef(Reg);
  auto Constant = [&](unsigned OpIdx) {
    return getIConstantVRegVal(Def.getOperand(OpIdx).getReg(), MRI);
  };
  bool KeepsBits = false;
  if (Def.getOpcode() == G_SEXT_INREG) {
    KeepsBits = Def.getOperand(2).getImm() >= Bits;
  } else if (Def.getOpcode() == G_AND) {
    std::optional<APInt> Mask = Constant(2);
    KeepsBits = Mask && Mask->countr_one() >= Bits;
  }
  return KeepsBits ? Def.getOperand(1).getReg() : Reg;
}

/// For an instruction that reads only the low \p Bits bits of some operands.
static bool dropMasks(MachineInstr &MI, MachineIRBuilder &B, unsigned Bits,
                      std::initializer_list<unsigned> OpIndices) {
  bool Changed = false;
  for (unsigned OpIdx : OpIndices) {
    MachineOperand &Op = MI.getOperand(OpIdx);
    Register Unmasked = skipMasking(Op.getReg(), Bits, *B.getMRI());
    if (Unmasked == Op.getReg())
      continue;
    B.getObserver()->changingInstr(MI);
    Op.setReg(Unmasked);
    B.getObserver()->changedInstr(MI);
    Changed = true;
  }
  return Changed;
}

static bool isExtendedMul(const MachineInstr &MI) {
  return MI.getOpcode() == G_AMDGPU_S_MUL_U64_U32 ||
         MI.getOpcode() == G_AMDGPU_S_MUL_I64_I32;
}

/// A widening multiply of which only the high word is used.
static bool combineHighMul(GUnmerge &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  const MachineInstr &Mul = *MRI.getVRegDef(MI.getSourceReg());
  if (!isExtendedMul(Mul) || MI.getNumDefs() != 2 ||
      !MRI.use_nodbg_empty(MI.getReg(0)) ||
      !MRI.hasOneNonDBGUse(MI.getSourceReg()))
    return false;
  B.buildUndef(MI.getReg(0));
  B.buildInstr(Mul.getOpcode() == G_AMDGPU_S_MUL_U64_U32 ? G_UMULH : G_SMULH,
               {MI.getReg(1)},
               {B.buildTrunc(S32, Mul.getOperand(1)),
                B.buildTrunc(S32, Mul.getOperand(2))});
  return true;
}

/// The address of a variable in LDS is a constant. It belongs in the last
/// addition, where it becomes the offset of the access.
static bool combineConstantBase(GPtrAdd &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  LLT Ty = MRI.getType(MI.getReg(0));
  if (Ty.getAddressSpace() != AMDGPUAS::LOCAL_ADDRESS ||
      getIConstantVRegVal(MI.getOffsetReg(), MRI))
    return false;

  Register Base;
  int64_t Constant = 0;
  if (mi_match(MI.getBaseReg(), MRI, m_ICst(Constant)))
    Base = B.buildIntToPtr(Ty, MI.getOffsetReg()).getReg(0);
  else if (mi_match(MI.getBaseReg(), MRI,
                    m_GPtrAdd(m_Reg(Base), m_ICst(Constant))) &&
           isUInt<16>(Constant))
    Base = B.buildPtrAdd(Ty, Base, MI.getOffsetReg()).getReg(0);
  else
    return false;
  B.buildPtrAdd(MI.getReg(0), Base, B.buildConstant(S32, Constant));
  return true;
}

/// As a constant, an address is made where it is used, or becomes an offset.
static bool combineConstantAddress(MachineInstr &MI, MachineIRBuilder &B) {
  auto [Dst, DstTy, Src, SrcTy] = MI.getFirst2RegLLTs();
  std::optional<APInt> Address = getIConstantVRegVal(Src, *B.getMRI());
  if (!Address || DstTy.getSizeInBits() != SrcTy.getSizeInBits())
    return false;
  B.buildConstant(Dst, *Address);
  return true;
}

/// An addition or subtraction can take a compare's result as its carry.
static bool combineBoolAddend(MachineInstr &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  Register Dst = MI.getOperand(0).getReg();
  if (MRI.getType(Dst) != S32)
    return false;
  bool IsAdd = MI.getOpcode() == G_ADD;
  for (unsigned OpIdx : seq(IsAdd ? 1u : 2u, 3u)) {
    Register Addend = MI.getOperand(OpIdx).getReg();
    const MachineInstr &Extension = *MRI.getVRegDef(Addend);
    bool IsSigned = Extension.getOpcode() == G_SEXT;
    if ((!IsSigned && Extension.getOpcode() != G_ZEXT) ||
        !MRI.hasOneNonDBGUse(Addend))
      continue;
    Register Bool = Extension.getOperand(1).getReg();
    const MachineInstr *Cmp = MRI.getVRegDef(Bool);
    if (!isa<GAnyCmp>(Cmp) || Cmp->getParent() != MI.getParent())
      continue;
    B.buildInstr(IsAdd != IsSigned ? G_UADDE : G_USUBE, {Dst, LLT::scalar(1)},
                 {MI.getOperand(3 - OpIdx), B.buildConstant(S32, 0), Bool});
    return true;
  }
  return false;
}

/// Shifting down and up again is a mask.
static bool combineShiftBack(MachineInstr &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  auto [Dst, Shifted, Amount] = MI.getFirst3Regs();
  Register Source;
  int64_t Up = 0;
  if (MRI.getType(Dst) != S32 || !mi_match(Amount, MRI, m_ICst(Up)) ||
      !isUInt<5>(Up) ||
      !mi_match(Shifted, MRI,
                m_any_of(m_GLShr(m_Reg(Source), m_SpecificICst(Up)),
                         m_GAShr(m_Reg(Source), m_SpecificICst(Up)))))
    return false;
  B.buildAnd(Dst, Source, B.buildConstant(S32, -(int64_t(1) << Up)));
  return true;
}

/// Legalizing a vector of booleans passes each through a word.
static bool combineBoolInWord(MachineInstr &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  auto [Dst, Word] = MI.getFirst2Regs();
  Register Bool;
  if (MI.getOperand(2).getImm() != 1 ||
      !mi_match(Word, MRI, m_GAnyExt(m_Reg(Bool))) ||
      MRI.getType(Bool) != LLT::scalar(1))
    return false;
  B.buildSExt(Dst, Bool);
  return true;
}

/// OpenCL's vector comparisons give 0 or -1, which is then compared again.
static bool combineCompareOfBool(GICmp &Cmp, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  Register Bool;
  bool IsSigned = mi_match(Cmp.getLHSReg(), MRI, m_GSExt(m_Reg(Bool)));
  if ((!IsSigned && !mi_match(Cmp.getLHSReg(), MRI, m_GZExt(m_Reg(Bool)))) ||
      MRI.getType(Bool) != LLT::scalar(1))
    return false;
  std::optional<APInt> Other = getIConstantVRegVal(Cmp.getRHSReg(), MRI);
  if (!Other)
    return false;
  auto ResultFor = [&](int64_t Value) {
    APInt Extended(Other->getBitWidth(), Value, /*isSigned=*/true);
    return ICmpInst::compare(Extended, *Other, Cmp.getCond());
  };
  bool IfTrue = ResultFor(IsSigned ? -1 : 1);
  if (IfTrue == ResultFor(0))
    return false;
  if (IfTrue)
    B.buildCopy(Cmp.getReg(0), Bool);
  else
    B.buildNot(Cmp.getReg(0), Bool);
  return true;
}

static bool simplifySignExtend(MachineInstr &MI, MachineIRBuilder &B,
                               GISelValueTracking &Bits) {
  auto [Dst, DstTy, Src, SrcTy] = MI.getFirst2RegLLTs();
  if (DstTy != S64 || SrcTy != S32 || !Bits.signBitIsZero(Src))
    return false;
  B.buildZExt(Dst, Src);
  return true;
}

/// The conversion can take any byte of its operand.
static bool combineByteToFloat(MachineInstr &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  const MachineInstr &Field = *MRI.getVRegDef(MI.getOperand(1).getReg());
  int64_t Offset = 0, Width = 0;
  if (Field.getOpcode() != G_UBFX ||
      !mi_match(Field.getOperand(2).getReg(), MRI, m_ICst(Offset)) ||
      !mi_match(Field.getOperand(3).getReg(), MRI, m_ICst(Width)) ||
      Offset % 8 || !isUInt<5>(Offset) || Width < 8)
    return false;
  B.buildInstr(G_AMDGPU_CVT_F32_UBYTE0 + Offset / 8, {MI.getOperand(0)},
               {Field.getOperand(1)}, MI.getFlags());
  return true;
}

/// Dividing by a constant leaves its reciprocal to compute.
static bool foldReciprocal(MachineInstr &MI, MachineIRBuilder &B) {
  const ConstantFP *Value =
      getConstantFPVRegVal(MI.getOperand(2).getReg(), *B.getMRI());
  if (!Value || !Value->getValueAPF().isNormal())
    return false;
  APFloat Inverse = APFloat::getOne(Value->getValueAPF().getSemantics()) /
                    Value->getValueAPF();
  if (!Inverse.isNormal())
    return false;
  B.buildFConstant(MI.getOperand(0), Inverse);
  return true;
}

static bool buildReplacement(MachineInstr &MI, MachineIRBuilder &B,
                             GISelValueTracking &Bits) {
  switch (getOperation(MI)) {
  case G_UNMERGE_VALUES:
    return combineHighMul(cast<GUnmerge>(MI), B) || narrowToLowWord(MI, B) ||
           dropUnusedImageChannels(cast<GUnmerge>(MI), B);
  case G_TRUNC:
    return narrowToLowWord(MI, B);
  case G_ICMP:
    return combineCompareOfBool(cast<GICmp>(MI), B);
  case G_SEXT_INREG:
    return combineBoolInWord(MI, B) || narrowToLowWord(MI, B);
  case G_PTR_ADD:
    return combineConstantBase(cast<GPtrAdd>(MI), B);
  case G_INTTOPTR:
    return combineConstantAddress(MI, B);
  case G_SUB:
    return combineBoolAddend(MI, B);
  case G_ADD:
    return narrowToWord(MI, B, Bits) || combineBoolAddend(MI, B);
  case G_MUL:
    return narrowToWord(MI, B, Bits);
  case G_SHL:
    return combineShiftBack(MI, B) || narrowToWord(MI, B, Bits);
  case intrinsicOp(Intrinsic::amdgcn_rcp):
    return foldReciprocal(MI, B);
  case G_AMDGPU_CVT_F32_UBYTE0:
    return combineByteToFloat(MI, B);
  case G_SEXT:
    return simplifySignExtend(MI, B, Bits);
  default:
    return false;
  }
}

bool AMDGPU::combineAfterLegalizer(MachineInstr &MI, MachineIRBuilder &B,
                                   GISelValueTracking &Bits) {
  switch (getOperation(MI)) {
  case intrinsicOp(Intrinsic::amdgcn_mul_i24):
  case intrinsicOp(Intrinsic::amdgcn_mul_u24):
  case intrinsicOp(Intrinsic::amdgcn_mulhi_i24):
  case intrinsicOp(Intrinsic::amdgcn_mulhi_u24):
    return dropMasks(MI, B, 24, {2, 3});
  case G_AMDGPU_CVT_F32_UBYTE0:
    if (dropMasks(MI, B, 8, {1}))
      return true;
    break;
  default:
    break;
  }

  B.setInstrAndDebugLoc(MI);
  if (!combineUndefinedFloat(MI, B) && !buildReplacement(MI, B, Bits))
    return false;
  MI.eraseFromParent();
  return true;
}
