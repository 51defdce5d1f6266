//===- BeforeLegalizer.cpp ------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Combines on values as the IR had them.
//
//===----------------------------------------------------------------------===//

#include "Combines.h"
#include "GCNSubtarget.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/LowLevelTypeUtils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::AMDGPU;
using namespace llvm::MIPatternMatch;

static constexpr LLT S32 = LLT::scalar(32);

bool AMDGPU::isBestLeftAlone(const MachineInstr &MI) {
  // A select of constants is one instruction. An extended condition is also a
  // select, so arithmetic on one only adds to it.
  const auto *Select = dyn_cast<GSelect>(&MI);
  if (!Select)
    return false;
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  std::optional<APInt> True = getIConstantVRegVal(Select->getTrueReg(), MRI);
  std::optional<APInt> False = getIConstantVRegVal(Select->getFalseReg(), MRI);
  return True && False && True->getBitWidth() > 1 && *True != *False &&
         !getIConstantVRegVal(Select->getCondReg(), MRI);
}

/// (x + sign) ^ sign, as the expansion of a signed division has it.
static bool combineAbs(MachineInstr &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  Register Dst = MI.getOperand(0).getReg();
  if (MRI.getType(Dst) != S32)
    return false;
  for (unsigned SignIdx : {1, 2}) {
    Register Sign = MI.getOperand(SignIdx).getReg(), Value;
    if (mi_match(Sign, MRI, m_GAShr(m_Reg(Value), m_SpecificICst(31))) &&
        mi_match(MI.getOperand(3 - SignIdx).getReg(), MRI,
                 m_GAdd(m_SpecificReg(Value), m_SpecificReg(Sign)))) {
      B.buildAbs(Dst, Value);
      return true;
    }
  }
  return false;
}

/// (x * c1) * c2, perhaps with an addend, where both allow reassociation.
static bool combineConstantFactors(MachineInstr &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  auto [Dst, LHS, RHS] = MI.getFirst3Regs();
  const MachineInstr &Inner = *MRI.getVRegDef(LHS);
  uint32_t Flags = MI.getFlags() & Inner.getFlags();
  if (Inner.getOpcode() != G_FMUL || !(Flags & MachineInstr::FmReassoc))
    return false;
  const ConstantFP *Outer = getConstantFPVRegVal(RHS, MRI);
  const ConstantFP *First =
      getConstantFPVRegVal(Inner.getOperand(2).getReg(), MRI);
  if (!Outer || !First)
    return false;
  APFloat Factor = First->getValueAPF() * Outer->getValueAPF();
  if (!Factor.isNormal())
    return false;
  SmallVector<SrcOp, 3> Operands = {Inner.getOperand(1),
                                    B.buildFConstant(MRI.getType(Dst), Factor)};
  if (MI.getOpcode() == G_FMA)
    Operands.push_back(MI.getOperand(3));
  B.buildInstr(MI.getOpcode(), {Dst}, Operands, Flags);
  return true;
}

/// An undefined operand may be a NaN, which nnan makes poison. The unused
/// elements of a vector end here.
bool AMDGPU::combineUndefinedFloat(MachineInstr &MI, MachineIRBuilder &B) {
  if (!MI.getFlag(MachineInstr::FmNoNans))
    return false;
  // Later operands of other operations need not be floats.
  bool AllAreFloats =
      is_contained({G_FADD, G_FSUB, G_FMUL, G_FMA, G_FMAD, G_FCMP, G_FMINNUM,
                    G_FMAXNUM, G_FMINNUM_IEEE, G_FMAXNUM_IEEE},
                   MI.getOpcode());
  bool FirstIsFloat = is_contained<unsigned>(
      {G_FNEG, G_FABS, G_FCANONICALIZE, G_FLDEXP, G_FSQRT, G_FFLOOR,
       intrinsicOp(Intrinsic::amdgcn_sin), intrinsicOp(Intrinsic::amdgcn_cos),
       intrinsicOp(Intrinsic::amdgcn_log), intrinsicOp(Intrinsic::amdgcn_exp2),
       intrinsicOp(Intrinsic::amdgcn_rcp), intrinsicOp(Intrinsic::amdgcn_rsq),
       intrinsicOp(Intrinsic::amdgcn_sqrt),
       intrinsicOp(Intrinsic::amdgcn_fract)},
      getOperation(MI));
  auto IsUndefined = [&](const MachineOperand &Use) {
    return isa<GImplicitDef>(B.getMRI()->getVRegDef(Use.getReg()));
  };
  if (!(AllAreFloats && any_of(MI.all_uses(), IsUndefined)) &&
      !(FirstIsFloat && IsUndefined(*MI.all_uses().begin())))
    return false;
  B.buildUndef(MI.getOperand(0));
  return true;
}

/// Sign-extending a product from 32 bits leaves a factor whose low word is 0.
static bool combineHighFactor(MachineInstr &MI, MachineIRBuilder &B) {
  auto [Dst, X, FactorReg] = MI.getFirst3Regs();
  std::optional<APInt> Factor = getIConstantVRegVal(FactorReg, *B.getMRI());
  if (!Factor || Factor->getBitWidth() != 64 || Factor->countr_zero() < 32)
    return false;
  LLT Ty = B.getMRI()->getType(Dst);
  auto High = B.buildMul(S32, B.buildTrunc(S32, X),
                         B.buildConstant(S32, Factor->extractBits(32, 32)));
  B.buildShl(Dst, B.buildZExt(Ty, High), B.buildConstant(S32, 32));
  return true;
}

/// (x << 32) >> c is how the middle end extends and scales a 32-bit index.
static bool combineScaledSignExtension(MachineInstr &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  Register Dst = MI.getOperand(0).getReg(), X;
  LLT Ty = MRI.getType(Dst);
  int64_t Down = 0;
  if (Ty != LLT::scalar(64) ||
      !mi_match(Dst, MRI,
                m_GAShr(m_GShl(m_Reg(X), m_SpecificICst(32)), m_ICst(Down))) ||
      !isUInt<5>(Down))
    return false;
  B.buildShl(Dst, B.buildSExt(Ty, B.buildTrunc(S32, X)),
             B.buildConstant(S32, 32 - Down));
  return true;
}

/// The flag spares the instructions that would quiet each operand.
static bool applyNoNaNsAttribute(MachineInstr &MI, MachineIRBuilder &B) {
  if (MI.getFlag(MachineInstr::FmNoNans) ||
      !B.getMF()
           .getFunction()
           .getFnAttribute("no-nans-fp-math")
           .getValueAsBool())
    return false;
  B.buildInstr(MI.getOpcode(), {MI.getOperand(0)},
               {MI.getOperand(1), MI.getOperand(2)},
               MI.getFlags() | MachineInstr::FmNoNans);
  return true;
}

/// Moves a constant offset past a cast that changes no bits, to the access.
static bool combineCastOfOffset(MachineInstr &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  auto [Dst, DstTy, Src, SrcTy] = MI.getFirst2RegLLTs();
  const auto *Add = dyn_cast<GPtrAdd>(MRI.getVRegDef(Src));
  if (!Add || !DstTy.isPointer() ||
      !getIConstantVRegVal(Add->getOffsetReg(), MRI) ||
      !B.getMF().getTarget().isNoopAddrSpaceCast(SrcTy.getAddressSpace(),
                                                 DstTy.getAddressSpace()))
    return false;
  B.buildPtrAdd(Dst, B.buildAddrSpaceCast(DstTy, Add->getBaseReg()),
                Add->getOffsetReg(), Add->getFlags());
  return true;
}

/// Chooses the lesser or the greater of two floats that are not NaNs.
static bool combineFloatSelect(GSelect &Select, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  const auto *Cmp = dyn_cast<GFCmp>(MRI.getVRegDef(Select.getCondReg()));
  if (!Cmp || !Cmp->getFlag(MachineInstr::FmNoNans) ||
      !Select.getFlag(MachineInstr::FmNsz))
    return false;
  CmpInst::Predicate Predicate = CmpInst::getOrderedPredicate(Cmp->getCond());
  std::pair Choices(Select.getTrueReg(), Select.getFalseReg());
  if (Choices == std::pair(Cmp->getRHSReg(), Cmp->getLHSReg()))
    Predicate = CmpInst::getSwappedPredicate(Predicate);
  else if (Choices != std::pair(Cmp->getLHSReg(), Cmp->getRHSReg()))
    return false;
  bool IsLess = is_contained({CmpInst::FCMP_OLT, CmpInst::FCMP_OLE}, Predicate);
  if (!IsLess &&
      !is_contained({CmpInst::FCMP_OGT, CmpInst::FCMP_OGE}, Predicate))
    return false;
  // A minimum would flush a denormal that the select passes on.
  const fltSemantics &Format =
      getFltSemanticForLLT(MRI.getType(Choices.first).getScalarType());
  if (B.getMF().getDenormalMode(Format) != DenormalMode::getIEEE())
    return false;
  B.buildInstr(IsLess ? G_FMINNUM : G_FMAXNUM, {Select.getReg(0)},
               {Choices.first, Choices.second},
               MachineInstr::FmNoNans | MachineInstr::FmNsz);
  return true;
}

namespace {

struct Chunk {
  LLT Ty;
  unsigned Offset;
};

} // namespace

static SmallVector<Chunk> splitIntoChunks(unsigned Size) {
  SmallVector<Chunk> Chunks;
  for (unsigned Offset = 0; Offset != Size;) {
    unsigned Bytes = bit_floor(std::min(Size - Offset, 16u));
    Chunks.push_back(
        {Bytes > 4 ? LLT::fixed_vector(Bytes / 4, S32) : LLT::scalar(8 * Bytes),
         Offset});
    Offset += Bytes;
  }
  return Chunks;
}

static Register buildFill(MachineIRBuilder &B, LLT Ty, Register Byte) {
  LLT WordTy = Ty.getScalarType();
  Register Word = Byte;
  if (unsigned Bits = WordTy.getSizeInBits(); Bits > 8) {
    auto Ones = B.buildConstant(WordTy, APInt::getSplat(Bits, APInt(8, 1)));
    Word = B.buildMul(WordTy, B.buildZExt(WordTy, Byte), Ones).getReg(0);
  }
  return Ty.isVector() ? B.buildSplatBuildVector(Ty, Word).getReg(0) : Word;
}

/// The generic expansion of memcpy, memmove and memset moves 8 bytes at a time.
static bool expandInWideAccesses(MachineInstr &MI, MachineIRBuilder &B) {
  constexpr unsigned MaxBytes = 4096;
  const MachineRegisterInfo &MRI = *B.getMRI();
  auto [Dst, Src, Length] = MI.getFirst3Regs();
  std::optional<APInt> Size = getIConstantVRegVal(Length, MRI);
  if (!Size || Size->ugt(MaxBytes))
    return false;

  auto Access = [&](Register Base, unsigned MemOpIdx, Chunk Part) {
    Register Address;
    LLT OffsetTy = LLT::scalar(MRI.getType(Base).getSizeInBits());
    B.materializeObjectPtrOffset(Address, Base, OffsetTy, Part.Offset);
    return std::pair(Address,
                     B.getMF().getMachineMemOperand(MI.memoperands()[MemOpIdx],
                                                    Part.Offset, Part.Ty));
  };

  // The loads of a group come before its stores, which hides their latency.
  // Overlapping ranges need all loads first.
  constexpr size_t ChunksInFlight = 4;
  SmallVector<Chunk> Chunks = splitIntoChunks(Size->getZExtValue());
  size_t GroupSize =
      MI.getOpcode() == G_MEMMOVE ? Chunks.size() : ChunksInFlight;
  for (ArrayRef<Chunk> Rest = Chunks; !Rest.empty();) {
    ArrayRef<Chunk> Group = Rest.take_front(GroupSize);
    Rest = Rest.drop_front(Group.size());
    SmallVector<Register> Values;
    for (Chunk Part : Group) {
      if (MI.getOpcode() == G_MEMSET) {
        Values.push_back(buildFill(B, Part.Ty, Src));
        continue;
      }
      auto [Address, MMO] = Access(Src, 1, Part);
      Values.push_back(B.buildLoad(Part.Ty, Address, *MMO).getReg(0));
    }
    for (auto [Part, Value] : zip_equal(Group, Values)) {
      auto [Address, MMO] = Access(Dst, 0, Part);
      B.buildStore(Value, Address, *MMO);
    }
  }
  return true;
}

static bool buildReplacement(MachineInstr &MI, MachineIRBuilder &B) {
  switch (MI.getOpcode()) {
  case G_XOR:
    return combineAbs(MI, B);
  case G_FMUL:
  case G_FMA:
    return combineConstantFactors(MI, B);
  case G_MUL:
    return combineHighFactor(MI, B);
  case G_ASHR:
    return combineScaledSignExtension(MI, B);
  case G_SDIV:
  case G_SREM:
    return combineSignedDivision(MI, B);
  case G_FMINNUM:
  case G_FMAXNUM:
    return applyNoNaNsAttribute(MI, B);
  case G_ADDRSPACE_CAST:
    return combineCastOfOffset(MI, B);
  case G_SELECT:
    return combineFloatSelect(cast<GSelect>(MI), B);
  case G_LOAD:
    return widenKernelArgumentLoad(cast<GLoad>(MI), B);
  case G_MEMCPY:
  case G_MEMCPY_INLINE:
  case G_MEMMOVE:
  case G_MEMSET:
    return expandInWideAccesses(MI, B);
  default:
    return false;
  }
}

bool AMDGPU::combineBeforeLegalizer(MachineInstr &MI, MachineIRBuilder &B) {
  B.setInstrAndDebugLoc(MI);
  if (!combineUndefinedFloat(MI, B) && !buildReplacement(MI, B))
    return false;
  MI.eraseFromParent();
  return true;
}
