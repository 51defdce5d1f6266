//===- Math.cpp -----------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Intrinsics that are a short formula in simpler operations.
//
//===----------------------------------------------------------------------===//

#include "Expansions.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::AMDGPU;
using namespace llvm::PatternMatch;

static Value *expandThreeWayCompare(CmpIntrinsic &I, ExpansionBuilder &B) {
  Value *Greater = B.CreateZExt(
      B.CreateICmp(I.getGTPredicate(), I.getLHS(), I.getRHS()), I.getType());
  Value *IsLess = B.CreateICmp(I.getLTPredicate(), I.getLHS(), I.getRHS());
  return B.CreateSelect(IsLess, Constant::getAllOnesValue(I.getType()),
                        Greater);
}

/// Computes in a type that cannot overflow, and rounds down.
static Value *expandFixedPoint(Instruction &I, Instruction::BinaryOps Opcode,
                               bool IsSigned, bool Saturates,
                               ExpansionBuilder &B) {
  unsigned Width = I.getType()->getScalarSizeInBits();
  unsigned Scale = cast<ConstantInt>(I.getOperand(2))->getZExtValue();
  bool IsProduct = Opcode == Instruction::Mul;
  unsigned Wide =
      alignTo(IsProduct && Saturates ? 2 * Width
                                     : Width + Scale + (IsSigned && !IsProduct),
              32);
  if (Wide > 256)
    Wide = PowerOf2Ceil(Wide);
  Type *Ty = I.getType()->getWithNewBitWidth(Wide);
  Value *LHS = B.CreateIntCast(I.getOperand(0), Ty, IsSigned);
  Value *RHS = B.CreateIntCast(I.getOperand(1), Ty, IsSigned);

  if (!IsProduct)
    LHS = B.CreateShl(LHS, Scale);
  Value *Result = B.CreateBinOp(Opcode, LHS, RHS);
  if (IsProduct) {
    Result =
        IsSigned ? B.CreateAShr(Result, Scale) : B.CreateLShr(Result, Scale);
  } else if (IsSigned) {
    Value *IsInexact = B.CreateICmpNE(B.CreateMul(Result, RHS), LHS);
    Value *IsNegative = B.CreateIsNeg(B.CreateXor(LHS, RHS));
    Result = B.CreateSub(Result,
                         B.CreateZExt(B.CreateAnd(IsInexact, IsNegative), Ty));
  }

  auto Clamp = [&](Intrinsic::ID ID, const APInt &Limit) {
    Result = B.CreateBinaryIntrinsic(ID, Result, ConstantInt::get(Ty, Limit));
  };
  if (Saturates && IsSigned) {
    Clamp(Intrinsic::smax, APInt::getSignedMinValue(Width).sext(Wide));
    Clamp(Intrinsic::smin, APInt::getSignedMaxValue(Width).sext(Wide));
  } else if (Saturates) {
    Clamp(Intrinsic::umin, APInt::getLowBitsSet(Wide, Width));
  }
  return B.CreateTrunc(Result, I.getType());
}

static Value *expandCarrylessProduct(Instruction &I, ExpansionBuilder &B) {
  unsigned Width = I.getType()->getScalarSizeInBits();
  Value *Result = Constant::getNullValue(I.getType());
  for (unsigned Bit : seq(Width)) {
    Value *Factor =
        B.CreateAnd(I.getOperand(1), APInt::getOneBitSet(Width, Bit));
    Result = B.CreateXor(Result, B.CreateMul(I.getOperand(0), Factor));
  }
  return Result;
}

static Value *expandModf(Instruction &I, ExpansionBuilder &B) {
  Value *X = I.getOperand(0);
  Value *Whole = B.CreateUnaryIntrinsic(Intrinsic::trunc, X);
  // The comparison catches the infinities.
  Value *IsWhole = B.CreateFCmpOEQ(X, Whole);
  Value *Fraction = B.CreateSelect(IsWhole, ConstantFP::getZero(X->getType()),
                                   B.CreateFSub(X, Whole));
  return B.makeStruct(I.getType(), B.CreateCopySign(Fraction, X), Whole);
}

static Value *raiseToConstant(Value *Base, const APInt &Exponent,
                              ExpansionBuilder &B) {
  Value *One = ConstantFP::get(Base->getType(), 1);
  APInt Bits = Exponent.abs();
  if (Bits.isZero())
    return One;
  Value *Result = Base;
  for (unsigned Bit : reverse(seq(Bits.logBase2()))) {
    Result = B.CreateFMul(Result, Result);
    if (Bits[Bit])
      Result = B.CreateFMul(Result, Base);
  }
  return Exponent.isNegative() ? B.CreateFDiv(One, Result) : Result;
}

static Value *expandPowi(Instruction &I, ExpansionBuilder &B) {
  Value *Exponent = I.getOperand(1);
  if (auto *Known = dyn_cast<ConstantInt>(Exponent))
    return raiseToConstant(I.getOperand(0), Known->getValue(), B);

  // The hardware's pow goes through a logarithm, so it takes no negative base.
  Value *Base = B.widenHalf(I.getOperand(0));
  Type *Ty = Base->getType();
  Value *Real = B.CreateSIToFP(Exponent, Ty->getScalarType());
  if (auto *Vector = dyn_cast<VectorType>(Ty))
    Real = B.CreateVectorSplat(Vector->getElementCount(), Real);
  Value *Result = B.CreateBinaryIntrinsic(
      Intrinsic::pow, B.CreateUnaryIntrinsic(Intrinsic::fabs, Base), Real);
  Value *IsOdd = B.CreateTrunc(Exponent, B.getInt1Ty());
  Result = B.CreateSelect(IsOdd, B.CreateCopySign(Result, Base), Result);
  return B.CreateFPTrunc(Result, I.getType());
}

static Value *expandSignOperation(Instruction &I, ExpansionBuilder &B) {
  Value *Bits = B.toBits(I.getOperand(0));
  APInt Sign = APInt::getSignMask(I.getType()->getScalarSizeInBits());
  Bits = isa<UnaryOperator>(I)
             ? B.CreateXor(Bits, ConstantInt::get(Bits->getType(), Sign))
             : B.CreateAnd(Bits, ~Sign);
  if (getIntrinsic(I) == Intrinsic::copysign)
    Bits = B.CreateOr(Bits, B.CreateAnd(B.toBits(I.getOperand(1)), Sign));
  return B.CreateBitCast(Bits, I.getType());
}

/// The amount is taken modulo the width, which has to be a division in IR.
static Value *expandFunnelShift(Instruction &I, bool IsLeft,
                                ExpansionBuilder &B) {
  Type *Ty = I.getType();
  unsigned Width = Ty->getScalarSizeInBits();
  if (Width <= 64 || isPowerOf2_32(Width))
    return nullptr;
  Value *Amount = B.CreateURem(I.getOperand(2), ConstantInt::get(Ty, Width));
  Value *Rest = B.CreateSub(ConstantInt::get(Ty, Width - 1), Amount);
  Value *High = I.getOperand(0), *Low = I.getOperand(1);
  High = IsLeft ? B.CreateShl(High, Amount)
                : B.CreateShl(B.CreateShl(High, 1), Rest);
  Low = IsLeft ? B.CreateLShr(B.CreateLShr(Low, 1), Rest)
               : B.CreateLShr(Low, Amount);
  return B.CreateOr(High, Low);
}

/// The expansion of wide division leaves powers of two to the selector.
static Value *divideByPowerOfTwo(Instruction &I, ExpansionBuilder &B) {
  const APInt *Divisor;
  bool IsSigned =
      I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::SRem;
  if (!match(I.getOperand(1), m_APInt(Divisor)) ||
      !(IsSigned ? Divisor->abs() : *Divisor).isPowerOf2())
    return nullptr;

  Value *X = I.getOperand(0);
  unsigned Width = Divisor->getBitWidth(), Shift = Divisor->countr_zero();
  APInt Low = APInt::getLowBitsSet(Width, Shift);
  Value *Biased =
      IsSigned ? B.CreateAdd(X, B.CreateAnd(B.CreateAShr(X, Width - 1), Low))
               : X;
  if (I.getOpcode() == Instruction::SRem || I.getOpcode() == Instruction::URem)
    return B.CreateSub(X, B.CreateAnd(Biased, ~Low));
  if (!IsSigned)
    return B.CreateLShr(X, Shift);
  Value *Quotient = B.CreateAShr(Biased, Shift);
  return Divisor->isNegative() ? B.CreateNeg(Quotient) : Quotient;
}

Value *AMDGPU::expandMath(Instruction &I, ExpansionBuilder &B) {
  if (I.isIntDivRem() && I.getType()->getScalarSizeInBits() > 64)
    return divideByPowerOfTwo(I, B);
  if (isSignOperation(I) && !isNativeFloat(I.getType()))
    return expandSignOperation(I, B);

  switch (Intrinsic::ID ID = getIntrinsic(I)) {
  case Intrinsic::scmp:
  case Intrinsic::ucmp:
    return expandThreeWayCompare(cast<CmpIntrinsic>(I), B);
  case Intrinsic::smul_fix:
  case Intrinsic::smul_fix_sat:
    return expandFixedPoint(I, Instruction::Mul, /*IsSigned=*/true,
                            ID == Intrinsic::smul_fix_sat, B);
  case Intrinsic::umul_fix:
  case Intrinsic::umul_fix_sat:
    return expandFixedPoint(I, Instruction::Mul, /*IsSigned=*/false,
                            ID == Intrinsic::umul_fix_sat, B);
  case Intrinsic::sdiv_fix:
  case Intrinsic::sdiv_fix_sat:
    return expandFixedPoint(I, Instruction::SDiv, /*IsSigned=*/true,
                            ID == Intrinsic::sdiv_fix_sat, B);
  case Intrinsic::udiv_fix:
  case Intrinsic::udiv_fix_sat:
    return expandFixedPoint(I, Instruction::UDiv, /*IsSigned=*/false,
                            ID == Intrinsic::udiv_fix_sat, B);
  case Intrinsic::clmul:
    return expandCarrylessProduct(I, B);
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return expandFunnelShift(I, ID == Intrinsic::fshl, B);
  case Intrinsic::nearbyint:
    return B.CreateUnaryIntrinsic(Intrinsic::rint, I.getOperand(0));
  case Intrinsic::modf:
    return expandModf(I, B);
  case Intrinsic::powi:
    return expandPowi(I, B);
  case Intrinsic::sincos: {
    Value *Sine = B.CreateUnaryIntrinsic(Intrinsic::sin, I.getOperand(0));
    return B.makeStruct(
        I.getType(), Sine,
        B.CreateUnaryIntrinsic(Intrinsic::cos, I.getOperand(0)));
  }
  case Intrinsic::ubsantrap:
    return B.CreateIntrinsic(Intrinsic::trap, {});
  default:
    return nullptr;
  }
}
