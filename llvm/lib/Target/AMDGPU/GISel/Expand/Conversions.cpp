//===- Conversions.cpp ----------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Conversions between floats and integers that saturate, round or are wider
/// than 64 bits. None of them branches.
//
//===----------------------------------------------------------------------===//

#include "Expansions.h"

using namespace llvm;
using namespace llvm::AMDGPU;

static constexpr unsigned WidestLegalInteger = 64;

static unsigned widthOf(const Value *V) {
  return V->getType()->getScalarSizeInBits();
}

static Value *toInteger(Value *Float, Type *Ty, bool IsSigned,
                        ExpansionBuilder &B) {
  return IsSigned ? B.CreateFPToSI(Float, Ty) : B.CreateFPToUI(Float, Ty);
}

/// The hardware saturates to 32 bits, and gives zero for a NaN.
static Value *saturateToWord(IntrinsicInst &I, Value *Float, bool IsSigned,
                             ExpansionBuilder &B) {
  unsigned Width = widthOf(&I);
  if (Width == 32 && Float == I.getArgOperand(0))
    return nullptr;
  Type *WordTy = I.getType()->getWithNewBitWidth(32);
  Value *Word = B.CreateIntrinsic(WordTy, I.getIntrinsicID(), Float);
  auto Clamp = [&](Intrinsic::ID ID, const APInt &Limit) {
    if (Width != 32)
      Word = B.CreateBinaryIntrinsic(ID, Word, ConstantInt::get(WordTy, Limit));
  };
  if (IsSigned) {
    Clamp(Intrinsic::smax, APInt::getSignedMinValue(Width).sext(32));
    Clamp(Intrinsic::smin, APInt::getSignedMaxValue(Width).sext(32));
  } else {
    Clamp(Intrinsic::umin, APInt::getLowBitsSet(32, Width));
  }
  return B.CreateTrunc(Word, I.getType());
}

static Value *expandSaturation(IntrinsicInst &I, ExpansionBuilder &B) {
  bool IsSigned = I.getIntrinsicID() == Intrinsic::fptosi_sat;
  Value *Float = B.widenHalf(I.getArgOperand(0));
  unsigned Width = widthOf(&I);
  if (Width <= 32)
    return saturateToWord(I, Float, IsSigned, B);

  // A power of two is exact, or else infinity, which is then the only value
  // that is out of range.
  Type *FloatTy = Float->getType(), *Ty = I.getType();
  APFloat Limit =
      scalbn(APFloat::getOne(FloatTy->getScalarType()->getFltSemantics()),
             Width - IsSigned, APFloat::rmNearestTiesToEven);
  Value *Result = toInteger(Float, Ty, IsSigned, B);
  auto Replace = [&](CmpInst::Predicate When, const APFloat &Bound,
                     const APInt &By) {
    Value *Applies = B.CreateFCmp(When, Float, ConstantFP::get(FloatTy, Bound));
    Result = B.CreateSelect(Applies, ConstantInt::get(Ty, By), Result);
  };
  APFloat Zero = APFloat::getZero(Limit.getSemantics());
  if (IsSigned) {
    Replace(CmpInst::FCMP_OGE, Limit, APInt::getSignedMaxValue(Width));
    Replace(CmpInst::FCMP_OLE, -Limit, APInt::getSignedMinValue(Width));
    Replace(CmpInst::FCMP_UNO, Zero, APInt::getZero(Width));
  } else {
    Replace(CmpInst::FCMP_OGE, Limit, APInt::getMaxValue(Width));
    Replace(CmpInst::FCMP_ULT, Zero, APInt::getZero(Width));
  }
  return Result;
}

/// Converts a value of at most 63 bits, and shifts it into place.
static Value *expandToWideInteger(CastInst &I, ExpansionBuilder &B) {
  Value *Float = I.getOperand(0);
  Type *Ty = I.getType(), *WordTy = Ty->getWithNewBitWidth(32);
  if (widthOf(Float) == 16)
    return B.CreateSExt(B.CreateFPToSI(Float, WordTy), Ty);

  Value *Parts =
      B.CreateIntrinsic(Intrinsic::frexp, {Float->getType(), WordTy}, Float);
  Value *Excess = B.CreateBinaryIntrinsic(
      Intrinsic::smax,
      B.CreateSub(B.CreateExtractValue(Parts, 1),
                  ConstantInt::get(WordTy, widthOf(Float) - 1)),
      Constant::getNullValue(WordTy));
  Value *Narrow = B.CreateFPToSI(B.CreateLdexp(Float, B.CreateNeg(Excess)),
                                 B.bitsType(Float->getType()));
  return B.CreateShl(B.CreateSExt(Narrow, Ty), B.CreateZExt(Excess, Ty));
}

Value *AMDGPU::convertLeadingBits(Value *Int, bool IsSigned, unsigned Precision,
                                  Type *Ty, ExpansionBuilder &B) {
  Type *IntTy = Int->getType(), *WordTy = IntTy->getWithNewBitWidth(32);
  Value *Magnitude =
      IsSigned ? B.CreateBinaryIntrinsic(Intrinsic::abs, Int, B.getFalse())
               : Int;
  Value *Zeros = B.CreateZExtOrTrunc(
      B.CreateBinaryIntrinsic(Intrinsic::ctlz, Magnitude, B.getFalse()),
      WordTy);
  Value *Dropped = B.CreateBinaryIntrinsic(
      Intrinsic::usub_sat, ConstantInt::get(WordTy, widthOf(Int) - Precision),
      Zeros);
  Value *Trailing = B.CreateZExtOrTrunc(
      B.CreateBinaryIntrinsic(Intrinsic::cttz, Magnitude, B.getFalse()),
      WordTy);

  Type *LeadingTy = IntTy->getWithNewBitWidth(alignTo(Precision, 32));
  Value *Leading = B.CreateZExtOrTrunc(
      B.CreateLShr(Magnitude, B.CreateZExtOrTrunc(Dropped, IntTy)), LeadingTy);
  Value *Sticky = B.CreateZExt(B.CreateICmpULT(Trailing, Dropped), LeadingTy);
  Value *Result =
      B.CreateLdexp(B.CreateUIToFP(B.CreateOr(Leading, Sticky), Ty), Dropped);
  return IsSigned
             ? B.CreateSelect(B.CreateIsNeg(Int), B.CreateFNeg(Result), Result)
             : Result;
}

static Value *expandFromWideInteger(CastInst &I, ExpansionBuilder &B) {
  // A float holds every integer that does not overflow a half.
  Type *Ty = widthOf(&I) == 16 ? I.getType()->getWithNewType(B.getFloatTy())
                               : I.getType();
  return B.CreateFPTrunc(convertLeadingBits(I.getOperand(0), isa<SIToFPInst>(I),
                                            Ty->getScalarSizeInBits(), Ty, B),
                         I.getType());
}

Value *AMDGPU::expandConversion(Instruction &I, ExpansionBuilder &B) {
  if (isa<FPToSIInst, FPToUIInst>(I) && widthOf(&I) > WidestLegalInteger)
    return expandToWideInteger(cast<CastInst>(I), B);
  if (isa<SIToFPInst, UIToFPInst>(I) &&
      widthOf(I.getOperand(0)) > WidestLegalInteger)
    return expandFromWideInteger(cast<CastInst>(I), B);

  auto Round = [&](Intrinsic::ID ID) {
    return B.CreateFPToSI(B.CreateUnaryIntrinsic(ID, I.getOperand(0)),
                          I.getType());
  };
  switch (getIntrinsic(I)) {
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return expandSaturation(cast<IntrinsicInst>(I), B);
  case Intrinsic::lround:
  case Intrinsic::llround:
    return Round(Intrinsic::round);
  case Intrinsic::lrint:
  case Intrinsic::llrint:
    return Round(Intrinsic::rint);
  default:
    return nullptr;
  }
}
