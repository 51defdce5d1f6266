//===- LowerMemory.cpp ----------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Scalar loads move 1, 2, 4, 8 or 16 words, and vector loads at most 4.
//
//===----------------------------------------------------------------------===//

#include "AMDGPU.h"
#include "BankBuilder.h"
#include "BankLowering.h"
#include "GCNSubtarget.h"
#include "SIMachineFunctionInfo.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::AMDGPU;

static constexpr LLT S32 = BankBuilder::S32;
static constexpr unsigned MaxVectorLoadBytes = 16;

static Register loadPart(GAnyLoad &Load, BankBuilder &B, LLT Ty, int Offset) {
  return B.buildLoadFromOffset(Ty, Load.getPointerReg(), Load.getMMO(), Offset)
      .getReg(0);
}

static bool lowerScalarSubwordLoad(GAnyLoad &Load, BankBuilder &B) {
  Register Dst = Load.getDstReg();
  Register Word;
  const MachineMemOperand &MMO = Load.getMMO();
  if (B.getSubtarget().hasScalarSubwordLoads() &&
      MMO.getAlign() >= MMO.getSize().getValue()) {
    if (B.sizeOf(Dst) == 32)
      return false;
    Word = B.buildLoad(S32, Load.getPointerReg(), Load.getMMO()).getReg(0);
  } else {
    // The rest of the word that holds the value is readable.
    unsigned Bits = Load.getMemSizeInBits().getValue();
    int Skipped = MMO.getOffset() & 3;
    Word = loadPart(Load, B, S32, -Skipped);
    if (Skipped)
      Word = B.buildLShr(S32, Word, B.constant(8 * Skipped)).getReg(0);
    if (isa<GSExtLoad>(Load))
      Word = B.buildSExtInReg(S32, Word, Bits).getReg(0);
    else if (isa<GZExtLoad>(Load))
      Word = B.buildZExtInReg(S32, Word, Bits).getReg(0);
  }
  B.join(Dst, Word);
  return true;
}

static bool lowerScalarLoad(GAnyLoad &Load, BankBuilder &B) {
  unsigned Bytes = Load.getMemSize().getValue();
  if (Bytes < 4)
    return lowerScalarSubwordLoad(Load, B);
  if (Bytes != 12 || B.getSubtarget().hasScalarDwordx3Loads())
    return false;

  bool CanWiden = Load.getAlign() >= 16;
  BankBuilder::Words Parts =
      B.split(loadPart(Load, B, LLT::fixed_vector(CanWiden ? 4 : 2, S32), 0));
  if (CanWiden)
    Parts.pop_back();
  else
    Parts.push_back(loadPart(Load, B, S32, 8));
  B.join(Load.getDstReg(), Parts);
  return true;
}

/// Defines \p Dst from as many vector loads as it takes. \p Load builds one,
/// given its destination and its offset in bytes.
static void buildVectorLoads(BankBuilder &B, Register Dst,
                             function_ref<void(Register, unsigned)> Load) {
  unsigned Count = divideCeil(B.sizeOf(Dst), 8 * MaxVectorLoadBytes);
  if (Count == 1)
    return Load(Dst, 0);
  LLT PartTy = B.typeOf(Dst).divide(Count);
  SmallVector<Register, 4> Parts;
  for (unsigned I = 0; I != Count; ++I) {
    Parts.push_back(B.getMRI()->createGenericVirtualRegister(PartTy));
    Load(Parts.back(), I * MaxVectorLoadBytes);
  }
  B.buildMergeLikeInstr(Dst, Parts);
}

static bool splitVectorLoad(GAnyLoad &Load, BankBuilder &B) {
  if (Load.getMemSize().getValue() <= MaxVectorLoadBytes)
    return false;
  buildVectorLoads(B, Load.getDstReg(), [&](Register Part, unsigned Offset) {
    B.buildLoadFromOffset(Part, Load.getPointerReg(), Load.getMMO(), Offset);
  });
  return true;
}

/// Moves a constant addend of \p Offset into the result, if it is at most
/// \p Limit. The hardware's sum does not wrap, so neither may the addition.
static unsigned takeImmediateOffset(BankBuilder &B, Register &Offset,
                                    unsigned Limit) {
  if (std::optional<APInt> Whole = B.constantOf(Offset)) {
    if (Whole->ugt(Limit))
      return 0;
    Offset = B.constant(0);
    return Whole->getZExtValue();
  }

  const MachineInstr &Def = *B.getMRI()->getVRegDef(Offset);
  if (!(Def.getOpcode() == G_ADD && Def.getFlag(MachineInstr::NoUWrap)) &&
      !(Def.getOpcode() == G_OR && Def.getFlag(MachineInstr::Disjoint)))
    return 0;
  std::optional<APInt> Addend = B.constantOf(Def.getOperand(2).getReg());
  if (!Addend || Addend->ugt(Limit))
    return 0;
  Offset = Def.getOperand(1).getReg();
  return Addend->getZExtValue();
}

/// Turns an s.buffer.load that differs by lane into vector buffer loads. The
/// offset stays out of soffset, which may escape the bounds check.
static bool lowerScalarBufferLoad(MachineInstr &MI, BankBuilder &B,
                                  unsigned VectorOpcode) {
  if (B.isScalarUnit())
    return false;
  Register Dst = MI.getOperand(0).getReg();
  Register Offset = MI.getOperand(2).getReg();
  unsigned Limit = SIInstrInfo::getMaxMUBUFImmOffset(B.getSubtarget());
  unsigned Immediate =
      takeImmediateOffset(B, Offset, Limit - B.sizeOf(Dst) / 8);
  Register NoIndex = B.constant(0);
  Register NoScalarOffset = B.constant(0);
  setBank(NoScalarOffset, Bank::Scalar, *B.getMRI());

  const MachineMemOperand *Whole = MI.memoperands().front();
  buildVectorLoads(B, Dst, [&](Register Part, unsigned PartOffset) {
    LLT MemoryTy = VectorOpcode == G_AMDGPU_BUFFER_LOAD
                       ? B.typeOf(Part)
                       : Whole->getMemoryType();
    B.buildInstr(VectorOpcode, {Part},
                 {MI.getOperand(1).getReg(), NoIndex, Offset, NoScalarOffset})
        .addImm(Immediate + PartOffset)
        .addImm(MI.getOperand(3).getImm())
        .addImm(/*idxen=*/0)
        .addMemOperand(
            B.getMF().getMachineMemOperand(Whole, PartOffset, MemoryTy));
  });
  return true;
}

/// A prefetch is a hint, so one that no instruction can do is dropped.
static bool isUnsupportedPrefetch(const MachineInstr &MI, BankBuilder &B) {
  const GCNSubtarget &ST = B.getSubtarget();
  Register Pointer = MI.getOperand(0).getReg();
  unsigned AS = B.typeOf(Pointer).getAddressSpace();
  bool IsData = MI.getOperand(3).getImm();
  bool ByVector = ST.hasVmemPrefInsts() && IsData && isFlatGlobalAddrSpace(AS);
  bool ByScalar =
      ST.hasSafeSmemPrefetch() && B.bankOf(Pointer) == Bank::Scalar &&
      (isFlatGlobalAddrSpace(AS) || AS == AMDGPUAS::CONSTANT_ADDRESS_32BIT);
  return !ByVector && !ByScalar;
}

static Register getStackPointer(BankBuilder &B) {
  return B.getMF().getInfo<SIMachineFunctionInfo>()->getStackPtrOffsetReg();
}

/// Without flat scratch, the stack pointer counts the bytes of all lanes, and
/// a private pointer those of one.
static Register shiftByLanes(BankBuilder &B, unsigned Opcode, Register Value) {
  const GCNSubtarget &ST = B.getSubtarget();
  if (ST.enableFlatScratch())
    return Value;
  return B
      .buildInstr(Opcode, {S32}, {Value, B.constant(ST.getWavefrontSizeLog2())})
      .getReg(0);
}

static void setStackTop(BankBuilder &B, Register Top) {
  B.buildCopy(getStackPointer(B), shiftByLanes(B, G_SHL, Top));
}

static void lowerDynamicAlloca(MachineInstr &MI, BankBuilder &B) {
  auto [Dst, Size] = MI.getFirst2Regs();
  if (B.bankOf(Size) != Bank::Scalar)
    Size = B.buildIntrinsic(Intrinsic::amdgcn_wave_reduce_umax, {S32})
               .addUse(Size)
               .addImm(/*Strategy=*/0)
               .getReg(0);

  Register Base =
      shiftByLanes(B, G_LSHR, B.buildCopy(S32, getStackPointer(B)).getReg(0));
  Align Alignment = assumeAligned(MI.getOperand(2).getImm());
  if (Alignment > B.getSubtarget().getFrameLowering()->getStackAlign()) {
    int64_t Bytes = static_cast<int64_t>(Alignment.value());
    auto Padded = B.buildAdd(S32, Base, B.constant(Bytes - 1));
    Base = B.buildAnd(S32, Padded, B.constant(-Bytes)).getReg(0);
  }
  setStackTop(B, B.buildAdd(S32, Base, Size).getReg(0));
  B.buildIntToPtr(Dst, Base);
}

bool AMDGPU::lowerMemory(MachineInstr &MI, BankBuilder &B) {
  switch (getOperation(MI)) {
  case G_LOAD:
  case G_ZEXTLOAD:
  case G_SEXTLOAD:
    return B.isScalarUnit() ? lowerScalarLoad(cast<GAnyLoad>(MI), B)
                            : splitVectorLoad(cast<GAnyLoad>(MI), B);
  case G_AMDGPU_S_BUFFER_LOAD:
    return lowerScalarBufferLoad(MI, B, G_AMDGPU_BUFFER_LOAD);
  case G_AMDGPU_S_BUFFER_LOAD_UBYTE:
    return lowerScalarBufferLoad(MI, B, G_AMDGPU_BUFFER_LOAD_UBYTE);
  case G_AMDGPU_S_BUFFER_LOAD_SBYTE:
    return lowerScalarBufferLoad(MI, B, G_AMDGPU_BUFFER_LOAD_SBYTE);
  case G_AMDGPU_S_BUFFER_LOAD_USHORT:
    return lowerScalarBufferLoad(MI, B, G_AMDGPU_BUFFER_LOAD_USHORT);
  case G_AMDGPU_S_BUFFER_LOAD_SSHORT:
    return lowerScalarBufferLoad(MI, B, G_AMDGPU_BUFFER_LOAD_SSHORT);
  case G_PREFETCH:
    return isUnsupportedPrefetch(MI, B);
  case intrinsicOp(Intrinsic::amdgcn_s_prefetch_data):
    return !isFlatGlobalAddrSpace(
        B.typeOf(MI.getOperand(1).getReg()).getAddressSpace());
  case G_DYN_STACKALLOC:
    lowerDynamicAlloca(MI, B);
    return true;
  case G_AMDGPU_WAVE_ADDRESS:
    if (!B.getSubtarget().enableFlatScratch())
      return false;
    B.buildCopy(MI.getOperand(0), MI.getOperand(1));
    return true;
  case G_STACKRESTORE: {
    BankBuilder::OnUnit Scope(B, Bank::Scalar);
    setStackTop(B, B.toWord(MI.getOperand(0).getReg(), G_ANYEXT));
    return true;
  }
  default:
    return false;
  }
}
