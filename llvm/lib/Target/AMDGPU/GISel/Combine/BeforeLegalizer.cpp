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
static bool combineUndefinedFloat(MachineInstr &MI, MachineIRBuilder &B) {
  if (!MI.getFlag(MachineInstr::FmNoNans) ||
      none_of(MI.all_uses(), [&](const MachineOperand &Use) {
        return isa<GImplicitDef>(B.getMRI()->getVRegDef(Use.getReg()));
      }))
    return false;
  B.buildUndef(MI.getOperand(0));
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
    return combineConstantFactors(MI, B) || combineUndefinedFloat(MI, B);
  case G_FADD:
  case G_FSUB:
    return combineUndefinedFloat(MI, B);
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
  if (!buildReplacement(MI, B))
    return false;
  MI.eraseFromParent();
  return true;
}
