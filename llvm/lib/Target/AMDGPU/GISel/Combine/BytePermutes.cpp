//===- BytePermutes.cpp ---------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Replaces masks, shifts and ors that only move whole bytes by v_perm_b32.
//
//===----------------------------------------------------------------------===//

#include "Combines.h"
#include "GCNSubtarget.h"
#include "GISel/Banks/BankRules.h"
#include "llvm/CodeGen/GlobalISel/GISelValueTracking.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::AMDGPU;

static constexpr LLT S32 = LLT::scalar(32);
static constexpr unsigned SelectZero = 0x0c;

namespace {

/// A byte of a register, or zero if there is no register.
struct Byte {
  Register Source;
  unsigned Index = 0;
};

/// The bytes of a value of 16 or 32 bits, and the cost of the instructions that
/// serve only to assemble it.
struct Assembly {
  std::array<Byte, 4> Bytes;
  int Cost = 0;
};

class ByteTracer {
public:
  ByteTracer(const MachineRegisterInfo &MRI, GISelValueTracking &Bits)
      : MRI(MRI), Bits(Bits) {}

  std::optional<Assembly> trace(const MachineInstr &MI, unsigned Depth);

private:
  std::optional<Assembly> tracePermute(const MachineInstr &MI, unsigned Depth);
  Assembly traceOperand(const MachineInstr &MI, unsigned OpIdx, unsigned Depth);
  std::optional<unsigned> getWholeBytes(const MachineOperand &BitCount) const;

  const MachineRegisterInfo &MRI;
  GISelValueTracking &Bits;
};

} // namespace

/// Takes \p Count bytes from \p From on, and puts them at \p To.
static Assembly moveBytes(const Assembly &Input, unsigned From, unsigned To,
                          unsigned Count, int Cost) {
  Assembly Result;
  Result.Cost = Input.Cost + Cost;
  for (unsigned I = 0; I != Count && std::max(From, To) + I < 4; ++I)
    Result.Bytes[To + I] = Input.Bytes[From + I];
  return Result;
}

std::optional<unsigned>
ByteTracer::getWholeBytes(const MachineOperand &BitCount) const {
  std::optional<APInt> Value = getIConstantVRegVal(BitCount.getReg(), MRI);
  if (!Value || Value->uge(32) || Value->getZExtValue() % 8)
    return std::nullopt;
  return Value->getZExtValue() / 8;
}

Assembly ByteTracer::traceOperand(const MachineInstr &MI, unsigned OpIdx,
                                  unsigned Depth) {
  constexpr unsigned MaxDepth = 8;
  Register Reg = MI.getOperand(OpIdx).getReg();
  const MachineInstr &Def = *MRI.getVRegDef(Reg);
  if (Depth != MaxDepth && Def.getParent() == MI.getParent()) {
    if (std::optional<Assembly> Traced = trace(Def, Depth + 1)) {
      if (!MRI.hasOneNonDBGUse(Reg))
        Traced->Cost = 0;
      return *Traced;
    }
  }
  Assembly Whole;
  APInt Zeros = Bits.getKnownZeroes(Reg);
  for (unsigned Index : seq(Zeros.getBitWidth() / 8))
    if (Zeros.extractBitsAsZExtValue(8, 8 * Index) != 0xff)
      Whole.Bytes[Index] = {Reg, Index};
  return Whole;
}

std::optional<Assembly> ByteTracer::tracePermute(const MachineInstr &MI,
                                                 unsigned Depth) {
  std::optional<APInt> Selector =
      getIConstantVRegVal(MI.getOperand(4).getReg(), MRI);
  if (!Selector)
    return std::nullopt;
  Assembly Inputs[] = {traceOperand(MI, 3, Depth), traceOperand(MI, 2, Depth)};
  Assembly Result;
  Result.Cost = Inputs[0].Cost + Inputs[1].Cost + 1;
  for (auto [Index, Part] : enumerate(Result.Bytes)) {
    uint64_t Choice = Selector->extractBitsAsZExtValue(8, 8 * Index);
    if (Choice < 8)
      Part = Inputs[Choice / 4].Bytes[Choice % 4];
    else if (Choice != SelectZero)
      return std::nullopt;
  }
  return Result;
}

std::optional<Assembly> ByteTracer::trace(const MachineInstr &MI,
                                          unsigned Depth) {
  auto BytesIn = [&](unsigned OpIdx) -> unsigned {
    LLT Ty = MRI.getType(MI.getOperand(OpIdx).getReg());
    return Ty == S32 || Ty == LLT::scalar(16) ? Ty.getSizeInBytes() : 0;
  };
  unsigned Opcode = getOperation(MI);
  if (Opcode == intrinsicOp(Intrinsic::amdgcn_perm))
    return tracePermute(MI, Depth);
  if (!is_contained<unsigned>(
          {G_OR, G_AND, G_SHL, G_LSHR, G_UBFX, G_TRUNC, G_ZEXT, G_ANYEXT},
          Opcode) ||
      !BytesIn(0) || !BytesIn(1))
    return std::nullopt;
  auto Input = [&] { return traceOperand(MI, 1, Depth); };

  switch (Opcode) {
  case G_OR: {
    // An or is usually part of the instruction that makes one of its operands.
    Assembly Left = Input(), Right = traceOperand(MI, 2, Depth);
    for (auto [L, R] : zip_equal(Left.Bytes, Right.Bytes)) {
      if (L.Source && R.Source)
        return std::nullopt;
      if (R.Source)
        L = R;
    }
    Left.Cost = std::max(Left.Cost + Right.Cost, 1);
    return Left;
  }
  case G_AND: {
    std::optional<APInt> Mask =
        getIConstantVRegVal(MI.getOperand(2).getReg(), MRI);
    auto MaskByte = [&](unsigned Index) {
      return Mask->extractBitsAsZExtValue(8, 8 * Index);
    };
    if (!Mask || any_of(seq(BytesIn(0)),
                        [&](unsigned Index) { return MaskByte(Index) % 0xff; }))
      return std::nullopt;
    Assembly Result = moveBytes(Input(), 0, 0, BytesIn(0), 1);
    for (unsigned Index : seq(BytesIn(0)))
      if (!MaskByte(Index))
        Result.Bytes[Index] = {};
    return Result;
  }
  case G_SHL:
  case G_LSHR: {
    std::optional<unsigned> Shift = getWholeBytes(MI.getOperand(2));
    if (!Shift || *Shift >= BytesIn(0))
      return std::nullopt;
    unsigned Up = Opcode == G_SHL ? *Shift : 0;
    return moveBytes(Input(), *Shift - Up, Up, BytesIn(0) - *Shift, 1);
  }
  case G_UBFX: {
    std::optional<unsigned> Offset = getWholeBytes(MI.getOperand(2));
    std::optional<unsigned> Width = getWholeBytes(MI.getOperand(3));
    if (!Offset || !Width)
      return std::nullopt;
    return moveBytes(Input(), *Offset, 0, *Width, 1);
  }
  case G_ANYEXT: {
    // Other users see whatever the high half holds, so that is not zero.
    Assembly Result = Input();
    for (unsigned Index : {2, 3})
      Result.Bytes[Index] = {MI.getOperand(0).getReg(), Index};
    return Result;
  }
  default:
    return moveBytes(Input(), 0, 0, 2, Opcode == G_ZEXT);
  }
}

/// Replaces \p MI if \p Bytes are adjacent in a word other than its operand.
static bool buildField(const MachineInstr &MI, ArrayRef<Byte> Bytes,
                       MachineIRBuilder &B, GISelValueTracking &Bits) {
  Register Source = Bytes[0].Source;
  unsigned First = Bytes[0].Index;
  unsigned Count = count_if(Bytes, [](Byte Part) { return Part.Source; });
  if (Source == MI.getOperand(1).getReg() ||
      !all_of(seq(Count), [&](unsigned I) {
        return Bytes[I].Source && Bytes[I].Index == First + I;
      }))
    return false;

  auto Constant = [&](uint32_t Value) {
    return B.buildConstant(createRegInBank(B, S32), Value);
  };
  Register Dst = MI.getOperand(0).getReg();
  bool IsTop =
      Bits.getKnownBits(Source).countMaxActiveBits() <= 8 * (First + Count);
  if (First == 0 && IsTop)
    B.buildCopy(Dst, Source);
  else if (First == 0)
    B.buildAnd(Dst, Source, Constant(maskTrailingOnes<uint32_t>(8 * Count)));
  else if (IsTop)
    B.buildLShr(Dst, Source, Constant(8 * First));
  else
    B.buildUbfx(Dst, Source, Constant(8 * First), Constant(8 * Count));
  return true;
}

bool AMDGPU::combineBytePermute(MachineInstr &MI, MachineIRBuilder &B,
                                GISelValueTracking &Bits) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  Register Dst = MI.getOperand(0).getReg();
  if (MRI.getType(Dst) != S32 || getBank(Dst, MRI) != Bank::Vector ||
      B.getMF().getSubtarget<GCNSubtarget>().getGeneration() <
          AMDGPUSubtarget::VOLCANIC_ISLANDS)
    return false;
  std::optional<Assembly> Word = ByteTracer(MRI, Bits).trace(MI, 0);
  if (!Word)
    return false;

  SmallSetVector<Register, 4> Sources;
  for (const Byte &Part : Word->Bytes)
    if (Part.Source)
      Sources.insert(Part.Source);
  if (Sources.empty())
    return false;
  if (Sources.size() == 1 && MRI.getType(Sources[0]) == S32 &&
      buildField(MI, Word->Bytes, B, Bits))
    return true;
  if (MI.getOpcode() != G_OR ||
      Word->Cost <= std::max<int>(Sources.size() - 1, 1))
    return false;

  auto AsWord = [&](Register Reg) {
    return MRI.getType(Reg) == S32
               ? Reg
               : B.buildAnyExt(createRegInBank(B, S32), Reg).getReg(0);
  };
  // Each step merges one more source, as bytes 4 to 7, into the result so far.
  Register Result = AsWord(Sources[0]);
  for (unsigned Step : seq<unsigned>(Sources.size() > 1, Sources.size())) {
    uint32_t Selector = 0;
    for (auto [Index, Part] : enumerate(Word->Bytes)) {
      unsigned Choice = Step > 1 ? Index : SelectZero;
      if (Part.Source == Sources[Step])
        Choice = 4 + Part.Index;
      else if (Step == 1 && Part.Source == Sources[0])
        Choice = Part.Index;
      Selector |= Choice << 8 * Index;
    }
    Register Next = AsWord(Sources[Step]);
    auto Choices = B.buildConstant(createRegInBank(B, S32), Selector);
    Register Merged = createRegInBank(B, S32);
    B.buildIntrinsic(Intrinsic::amdgcn_perm, ArrayRef(Merged))
        .addUse(Next)
        .addUse(Result)
        .addUse(Choices.getReg(0));
    Result = Merged;
  }
  B.buildCopy(Dst, Result);
  return true;
}
