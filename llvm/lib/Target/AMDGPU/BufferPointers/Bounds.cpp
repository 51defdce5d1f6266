//===- Bounds.cpp ---------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Which accesses have the bounds of their bytes.
//
//===----------------------------------------------------------------------===//

#include "Bounds.h"
#include "GCNSubtarget.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::bufferptr;
using namespace llvm::PatternMatch;

Extent::Extent(const GCNSubtarget &ST, const DataLayout &DL,
               const FatPointer &P, Align Alignment)
    : ST(&ST), Offset(computeKnownBits(P.Offset, DL)),
      Limit(DescriptorFormat(ST).knownLimit(P, DL)), Alignment(Alignment) {}

bool Extent::isInside(uint64_t End) const {
  return Checked || ST->hasRelaxedBufferOOBMode() ||
         Offset.getMaxValue().getZExtValue() + End <=
             Limit.getMinValue().getZExtValue();
}

bool Extent::canAccess(uint64_t Position, unsigned Bytes) const {
  if (Bytes == 12 && !ST->hasDwordx3LoadStores())
    return false;
  uint64_t Aligned = commonAlignment(Alignment, Position).value();
  if (Aligned >= Bytes)
    return true;
  if (Aligned < 4)
    return ST->hasUnalignedBufferAccessEnabled() && isInside(Position + Bytes);

  Align OffsetAlign(1u << std::min(Offset.countMinTrailingZeros(), 4u));
  return NoWrap || commonAlignment(OffsetAlign, Position) >= Bytes ||
         isUInt<32>(Offset.getMaxValue().getZExtValue() + Position + Bytes) ||
         isInside(Position + Bytes);
}

bool Extent::canJoinSubwords(unsigned Bytes) const {
  unsigned Unit = std::min(Bytes, 4u);
  return isInside(Bytes) ||
         (Alignment >= Unit && Limit.countMinTrailingZeros() >= Log2_32(Unit));
}

unsigned Extent::widestAccess(uint64_t Position, uint64_t Left) const {
  for (unsigned Bytes : {16, 12, 8, 4, 2})
    if (Bytes <= Left && Position % std::min(Bytes, 4u) == 0 &&
        canAccess(Position, Bytes))
      return Bytes;
  return 1;
}

Value *bufferptr::emitRangeCheck(IRBuilderBase &B, const GCNSubtarget &ST,
                                 const FatPointer &P, Value *Length) {
  const DataLayout &DL = getLayout(B);
  DescriptorFormat Format(ST);
  auto Largest = [&](Value *V) {
    return computeKnownBits(V, DL).getMaxValue().getZExtValue();
  };
  if (Largest(P.Offset) + Largest(Length) <=
      Format.knownLimit(P, DL).getMinValue().getZExtValue())
    return B.getTrue();

  // A limit cut to 32 bits is no larger, which errs on the safe side.
  Value *Limit = B.CreateTrunc(Format.read(B, P.Descriptor, Format.limit(P)),
                               B.getInt32Ty());
  Value *Room = B.CreateBinaryIntrinsic(Intrinsic::usub_sat, Limit, P.Offset);
  return B.CreateICmpULE(Length, Room);
}

std::pair<Value *, uint32_t> bufferptr::peelConstant(Value *Offset) {
  Value *Variable = nullptr;
  const APInt *Constant;
  if (match(Offset, m_APInt(Constant)))
    return {nullptr, Constant->getZExtValue()};
  if (match(Offset, m_AddLike(m_Value(Variable), m_APInt(Constant))))
    return {Variable, Constant->getZExtValue()};
  return {Offset, 0};
}
