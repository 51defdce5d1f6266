//===- Descriptor.cpp -----------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The fields of a buffer descriptor.
//
//===----------------------------------------------------------------------===//

#include "Descriptor.h"
#include "GCNSubtarget.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::bufferptr;
using namespace llvm::PatternMatch;

// In the last word, before gfx1250.
static constexpr DescriptorField DataFormatGFX9{96 + 15, 4};
static constexpr DescriptorField FormatGFX10{96 + 12, 6};
static constexpr DescriptorField AddsLane{96 + 23, 1};
static constexpr DescriptorField CheckMode{96 + 28, 2};
static constexpr DescriptorField ResourceType{96 + 30, 2};

enum CheckModes { IndexAndOffset, IndexOnly, NotEmpty, RawBytes };

static bool hasCheckModes(const GCNSubtarget &ST) {
  return ST.getGeneration() >= AMDGPUSubtarget::GFX10;
}

/// A descriptor in which this is zero is unbound: all is out of its bounds.
static DescriptorField getFormatField(const GCNSubtarget &ST) {
  return hasCheckModes(ST) ? FormatGFX10 : DataFormatGFX9;
}

static DescriptorField choose(const GCNSubtarget &ST, DescriptorField Usual,
                              DescriptorField Wide) {
  return ST.has45BitNumRecordsBufferResource() ? Wide : Usual;
}

DescriptorFormat::DescriptorFormat(const GCNSubtarget &ST)
    : ST(ST), Base(choose(ST, {0, 48}, {0, 57})),
      Stride(choose(ST, {48, 14}, {108, 14})),
      Records(choose(ST, {64, 32}, {57, 45})) {}

const CallInst *bufferptr::asMadeDescriptor(const Value *Descriptor) {
  const auto *Call = dyn_cast<IntrinsicInst>(Descriptor);
  return Call && Call->getIntrinsicID() == Intrinsic::amdgcn_make_buffer_rsrc
             ? Call
             : nullptr;
}

namespace {
/// The whole words that a field lies in, as one integer.
struct FieldWords {
  ValueList All;
  MutableArrayRef<Value *> Covering;
  Value *Bits;
  unsigned Shift;
  APInt Mask;

  FieldWords(IRBuilderBase &B, Value *Descriptor, DescriptorField Field)
      : All(toWords(B, Descriptor)), Shift(Field.Low % 32) {
    Covering = MutableArrayRef(All).slice(Field.Low / 32,
                                          divideCeil(Shift + Field.Width, 32));
    unsigned Width = 32 * Covering.size();
    Bits = fromWords(B, Covering, B.getIntNTy(Width));
    Mask = APInt::getBitsSet(Width, Shift, Shift + Field.Width);
  }
};
} // namespace

Value *DescriptorFormat::read(IRBuilderBase &B, Value *Descriptor,
                              DescriptorField Field) const {
  FieldWords Words(B, Descriptor, Field);
  Value *Bits = B.CreateLShr(B.CreateAnd(Words.Bits, Words.Mask), Words.Shift);
  return B.CreateZExtOrTrunc(Bits, B.getInt64Ty());
}

Value *DescriptorFormat::write(IRBuilderBase &B, Value *Descriptor,
                               DescriptorField Field, Value *Contents) const {
  FieldWords Words(B, Descriptor, Field);
  Value *Bits = B.CreateZExtOrTrunc(Contents, Words.Bits->getType());
  Bits = B.CreateAnd(B.CreateShl(Bits, Words.Shift), Words.Mask);
  Bits = B.CreateOr(Bits, B.CreateAnd(Words.Bits, ~Words.Mask));
  copy(toWords(B, Bits), Words.Covering.begin());
  return fromWords(B, Words.All, Descriptor->getType());
}

Value *DescriptorFormat::address(IRBuilderBase &B, const FatPointer &P) const {
  Value *Address = read(B, P.Descriptor, Base);
  if (P.Index) {
    Value *Step = read(B, P.Descriptor, Stride);
    Step = B.CreateMul(B.CreateZExt(P.Index, B.getInt64Ty()), Step);
    Address = B.CreateAdd(Address, Step);
  }
  return B.CreateAdd(Address, B.CreateZExt(P.Offset, B.getInt64Ty()));
}

Value *DescriptorFormat::isInBounds(IRBuilderBase &B, const FatPointer &P,
                                    unsigned Bytes) const {
  if (ST.has45BitNumRecordsBufferResource())
    return nullptr;
  Value *Count = read(B, P.Descriptor, Records);
  Value *End =
      B.CreateAdd(B.CreateZExt(P.Offset, B.getInt64Ty()), B.getInt64(Bytes));
  Value *Index =
      P.Index ? B.CreateZExt(P.Index, B.getInt64Ty()) : B.getInt64(0);
  Value *HasBytes = B.CreateICmpULE(End, Count);
  Value *HasRecord = B.CreateICmpULT(Index, Count);
  Value *Inside = P.Index ? HasRecord : HasBytes;
  if (hasCheckModes(ST)) {
    Value *InRecord = B.CreateICmpULE(End, read(B, P.Descriptor, Stride));
    Value *Mode = read(B, P.Descriptor, CheckMode);
    Inside = B.CreateAnd(HasRecord, InRecord);
    for (auto [Number, Check] : {std::pair(IndexOnly, HasRecord),
                                 {NotEmpty, B.CreateIsNotNull(Count)},
                                 {RawBytes, HasBytes}})
      Inside = B.CreateSelect(B.CreateICmpEQ(Mode, B.getInt64(Number)), Check,
                              Inside);
  }
  Value *Format = read(B, P.Descriptor, getFormatField(ST));
  return B.CreateAnd(Inside, B.CreateIsNotNull(Format));
}

Value *DescriptorFormat::foldWord(Instruction &I) const {
  Value *Descriptor;
  uint64_t Number;
  if (!match(&I, m_ExtractElt(m_BitCast(m_PtrToInt(m_Value(Descriptor))),
                              m_ConstantInt(Number))) ||
      !I.getType()->isIntegerTy(32) || ST.has45BitNumRecordsBufferResource())
    return nullptr;
  const CallInst *Make = asMadeDescriptor(Descriptor);
  if (!Make || !isDescriptor(Make->getType()) ||
      I.getOperand(0)->getType()->getPrimitiveSizeInBits() != 128)
    return nullptr;
  Builder B(I);
  if (Number >= 2)
    return B.CreateTrunc(
        Make->getArgOperand(Number == 2 ? MakeRecords : MakeFlags),
        I.getType());
  Value *Address =
      B.CreatePtrToInt(Make->getArgOperand(MakeBase), B.getInt64Ty());
  Value *Word = toWords(B, Address)[Number];
  if (Number == 0)
    return Word;
  Value *Upper = B.CreateZExt(Make->getArgOperand(MakeStride), I.getType());
  Word = B.CreateAnd(Word, 0xffff);
  return B.CreateOr(Word, B.CreateShl(Upper, 16));
}

KnownBits DescriptorFormat::knownLimit(const FatPointer &P,
                                       const DataLayout &DL) const {
  const CallInst *Make = asMadeDescriptor(P.Descriptor);
  if (!Make)
    return KnownBits(32);
  KnownBits Known = computeKnownBits(
      Make->getArgOperand(P.Index ? MakeStride : MakeRecords), DL);
  // With a stride of zero, some other field bounds the offset.
  Known = Known.trunc(std::min(limit(P).Width, 32u));
  return P.Index && !Known.isNonZero() ? KnownBits(32) : Known.zext(32);
}

bool DescriptorFormat::isCheckedRaw(const Value *Descriptor) const {
  const CallInst *Make = asMadeDescriptor(Descriptor);
  if (!Make || ST.has45BitNumRecordsBufferResource())
    return false;
  const auto *Word1 = dyn_cast<ConstantInt>(Make->getArgOperand(MakeStride));
  const auto *Word3 = dyn_cast<ConstantInt>(Make->getArgOperand(MakeFlags));
  if (!Word1 || !Word1->isZero() || !Word3)
    return false;
  auto Bits = [&](DescriptorField Field) {
    return Word3->getValue().extractBitsAsZExtValue(Field.Width,
                                                    Field.Low % 32);
  };
  return Bits(getFormatField(ST)) && !Bits(AddsLane) && !Bits(ResourceType) &&
         (!hasCheckModes(ST) || Bits(CheckMode) == RawBytes);
}
