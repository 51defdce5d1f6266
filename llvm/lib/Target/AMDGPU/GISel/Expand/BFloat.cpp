//===- BFloat.cpp ---------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Low-level types cannot tell bfloat from half, so its arithmetic becomes
/// float arithmetic between explicit conversions. What the processor has an
/// instruction for is only cut to that instruction's shape.
//
//===----------------------------------------------------------------------===//

#include "Expansions.h"
#include "GCNSubtarget.h"
#include "GISel/Legalizer/NativeBFloat.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::AMDGPU;

static bool isBFloat(const Value *V) {
  Type *Ty = V->getType();
  if (Ty->isStructTy() && Ty->getStructNumElements())
    Ty = Ty->getStructElementType(0);
  return Ty->getScalarType()->isBFloatTy();
}

static Type *toFloatType(Type *Ty) {
  return Ty->getWithNewType(Type::getFloatTy(Ty->getContext()));
}

/// Exact, even for a signalling NaN. Other types pass through.
static Value *extend(Value *V, ExpansionBuilder &B) {
  if (!isBFloat(V))
    return V;
  Type *FloatTy = toFloatType(V->getType());
  auto *Vector = dyn_cast<FixedVectorType>(V->getType());
  if (!Vector || Vector->getNumElements() % 2) {
    Value *Bits = B.CreateZExt(B.toBits(V), B.bitsType(FloatTy));
    return B.CreateBitCast(B.CreateShl(Bits, 16), FloatTy);
  }

  // One instruction for each half of a word.
  unsigned Pairs = Vector->getNumElements() / 2;
  Value *Words =
      B.CreateBitCast(V, FixedVectorType::get(B.getInt32Ty(), Pairs));
  Value *Result = PoisonValue::get(FloatTy);
  for (unsigned I = 0; I != 2 * Pairs; ++I) {
    Value *Word = B.CreateExtractElement(Words, I / 2);
    Word = I % 2 ? B.CreateAnd(Word, 0xffff0000) : B.CreateShl(Word, 16);
    Result =
        B.CreateInsertElement(Result, B.CreateBitCast(Word, B.getFloatTy()), I);
  }
  return Result;
}

static Value *takeHighHalf(Value *Bits, ExpansionBuilder &B) {
  Type *Ty = Bits->getType()->getWithNewType(B.getBFloatTy());
  return B.CreateBitCast(B.CreateTrunc(B.CreateLShr(Bits, 16), B.bitsType(Ty)),
                         Ty);
}

static Value *roundToNearest(Value *Float, ExpansionBuilder &B) {
  Value *Bits = B.toBits(Float);
  Value *IsOdd = B.CreateAnd(B.CreateLShr(Bits, 16), 1);
  Value *Rounded = B.CreateAdd(B.CreateAdd(Bits, IsOdd),
                               ConstantInt::get(Bits->getType(), 0x7fff));
  if (!B.getFastMathFlags().noNaNs())
    Rounded = B.CreateSelect(B.CreateFCmpUNO(Float, Float),
                             B.CreateOr(Bits, 0x400000), Rounded);
  return takeHighHalf(Rounded, B);
}

/// Rounding twice can make a tie of what was not one. So an even \p Float moves
/// one step towards the true value, which is \p Error more.
static Value *roundToOdd(Value *Float, Value *Error, ExpansionBuilder &B) {
  Value *Bits = B.toBits(Float);
  Value *IsInexact =
      B.CreateFCmpONE(Error, ConstantFP::getZero(Error->getType()));
  Value *WasRoundedUp =
      B.CreateXor(B.CreateIsNeg(Bits), B.CreateIsNeg(B.toBits(Error)));
  Value *Odd = B.CreateOr(
      B.CreateSub(Bits, B.CreateZExt(WasRoundedUp, Bits->getType())), 1);
  return B.CreateBitCast(B.CreateSelect(IsInexact, Odd, Bits),
                         Float->getType());
}

/// The same operation as \p I on other types.
static Value *rebuild(Instruction &I, Type *Ty, ArrayRef<Value *> Inputs,
                      ExpansionBuilder &B) {
  if (Intrinsic::ID ID = getIntrinsic(I))
    return B.CreateIntrinsic(Ty, ID, Inputs);
  if (auto *Compare = dyn_cast<FCmpInst>(&I))
    return B.CreateFCmp(Compare->getPredicate(), Inputs[0], Inputs[1]);
  if (auto *Cast = dyn_cast<CastInst>(&I))
    return B.CreateCast(Cast->getOpcode(), Inputs[0], Ty);
  return B.CreateNAryOp(I.getOpcode(), Inputs);
}

/// Applies \p I to \p Lanes elements at a time.
static Value *splitForInstruction(Instruction &I, unsigned Lanes,
                                  ExpansionBuilder &B) {
  auto *Vector = dyn_cast<FixedVectorType>(I.getType());
  unsigned Count = Vector ? Vector->getNumElements() : 1;
  if (Lanes == 1 ? !Vector : Count == Lanes)
    return nullptr;

  auto Shape = [&](Type *Ty) {
    Ty = Ty->getScalarType();
    return Lanes == 1 ? Ty : FixedVectorType::get(Ty, Lanes);
  };
  auto Get = [&](Value *V, unsigned Index) {
    return V->getType()->isVectorTy() ? B.CreateExtractElement(V, Index) : V;
  };
  auto Put = [&](Value *Into, Value *V, unsigned Index) {
    return Into->getType()->isVectorTy() ? B.CreateInsertElement(Into, V, Index)
                                         : V;
  };

  Value *Result = PoisonValue::get(I.getType());
  for (unsigned First = 0; First < Count; First += Lanes) {
    auto Used = seq(std::min(Lanes, Count - First));
    SmallVector<Value *, 3> Parts;
    for (Value *Input : getInputs(I)) {
      Parts.push_back(PoisonValue::get(Shape(Input->getType())));
      for (unsigned Lane : Used)
        Parts.back() = Put(Parts.back(), Get(Input, First + Lane), Lane);
    }
    Value *Part = rebuild(I, Shape(I.getType()), Parts, B);
    for (unsigned Lane : Used)
      Result = Put(Result, Get(Part, Lane), First + Lane);
  }
  return Result;
}

static Value *expandTruncation(Instruction &I, ExpansionBuilder &B) {
  Value *Source = I.getOperand(0);
  Type *FloatTy = toFloatType(I.getType());
  if (Source->getType() == FloatTy)
    return roundToNearest(Source, B);
  B.clearFastMathFlags();
  Value *Float = B.CreateFPTrunc(Source, FloatTy);
  Value *Error = B.CreateFSub(Source, B.CreateFPExt(Float, Source->getType()));
  return B.CreateFPTrunc(roundToOdd(Float, Error, B), I.getType());
}

static Value *expandFromInteger(Instruction &I, ExpansionBuilder &B) {
  constexpr unsigned Precision = 24;
  Value *Int = I.getOperand(0);
  Type *FloatTy = toFloatType(I.getType());
  Value *Float =
      Int->getType()->getScalarSizeInBits() <= Precision
          ? rebuild(I, FloatTy, Int, B)
          : convertLeadingBits(Int, isa<SIToFPInst>(I), Precision, FloatTy, B);
  B.getFastMathFlags().setNoNaNs();
  return B.CreateFPTrunc(Float, I.getType());
}

/// The product has 16 bits, so the float result is a false tie only when the
/// addend was too small to count, and then the error is exact.
static Value *expandFMA(Instruction &I, ExpansionBuilder &B) {
  B.clearFastMathFlags();
  Value *X = extend(I.getOperand(0), B), *Y = extend(I.getOperand(1), B);
  Value *Addend = extend(I.getOperand(2), B);
  Value *Sum = B.CreateFMA(X, Y, Addend);
  Value *Error = B.CreateFAdd(B.CreateFMA(X, Y, B.CreateFNeg(Sum)), Addend);
  return B.CreateFPTrunc(roundToOdd(Sum, Error, B), I.getType());
}

static Value *computeInFloat(Instruction &I, bool IsExact,
                             ExpansionBuilder &B) {
  SmallVector<Value *, 3> Inputs;
  for (Value *Input : getInputs(I))
    Inputs.push_back(extend(Input, B));
  if (!isBFloat(&I))
    return rebuild(I, I.getType(), Inputs, B);

  auto Widen = [](Type *Ty) {
    return Ty->isFPOrFPVectorTy() ? toFloatType(Ty) : Ty;
  };
  auto Narrow = [&](Value *V) {
    if (!V->getType()->isFPOrFPVectorTy())
      return V;
    return IsExact ? takeHighHalf(B.toBits(V), B)
                   : B.CreateFPTrunc(
                         V, V->getType()->getWithNewType(B.getBFloatTy()));
  };
  auto *Pair = dyn_cast<StructType>(I.getType());
  if (!Pair)
    return Narrow(rebuild(I, Widen(I.getType()), Inputs, B));
  Type *Wide = StructType::get(Widen(Pair->getElementType(0)),
                               Widen(Pair->getElementType(1)));
  Value *Results = rebuild(I, Wide, Inputs, B);
  Value *First = Narrow(B.CreateExtractValue(Results, 0));
  return B.makeStruct(Pair, First, Narrow(B.CreateExtractValue(Results, 1)));
}

static Value *expandIntrinsic(Instruction &I, ExpansionBuilder &B) {
  switch (Intrinsic::ID ID = getIntrinsic(I)) {
  case Intrinsic::not_intrinsic:
  case Intrinsic::fake_use:
    return nullptr;
  case Intrinsic::arithmetic_fence:
    return I.getOperand(0);
  case Intrinsic::amdgcn_softwqm:
  case Intrinsic::amdgcn_wqm:
    // The translator would take these for arithmetic.
    return B.CreateBitCast(
        B.CreateUnaryIntrinsic(ID, B.toBits(I.getOperand(0))), I.getType());
  case Intrinsic::fma:
    return I.hasAllowContract() ? computeInFloat(I, /*IsExact=*/false, B)
                                : expandFMA(I, B);
  case Intrinsic::canonicalize:
  case Intrinsic::ceil:
  case Intrinsic::floor:
  case Intrinsic::frexp:
  case Intrinsic::maximum:
  case Intrinsic::maximumnum:
  case Intrinsic::maxnum:
  case Intrinsic::minimum:
  case Intrinsic::minimumnum:
  case Intrinsic::minnum:
  case Intrinsic::modf:
  case Intrinsic::nearbyint:
  case Intrinsic::rint:
  case Intrinsic::round:
  case Intrinsic::roundeven:
  case Intrinsic::trunc:
    return computeInFloat(I, /*IsExact=*/true, B);
  default:
    // The target's other intrinsics move bits, or have bfloat in their names.
    return Intrinsic::isTargetIntrinsic(ID) || isSignOperation(I)
               ? nullptr
               : computeInFloat(I, /*IsExact=*/false, B);
  }
}

Value *AMDGPU::expandBFloat(Instruction &I, ExpansionBuilder &B) {
  if (!isBFloat(&I) && none_of(getInputs(I), isBFloat))
    return nullptr;

  if (I.getOpcode() != Instruction::FPTrunc ||
      I.getOperand(0)->getType()->getScalarType()->isFloatTy())
    if (unsigned Lanes =
            getNativeBFloatLanes(I.getOpcode(), getIntrinsic(I), B.ST))
      return splitForInstruction(I, Lanes, B);

  switch (I.getOpcode()) {
  case Instruction::FPTrunc:
    return expandTruncation(I, B);
  case Instruction::FPExt:
    return B.CreateFPExt(extend(I.getOperand(0), B), I.getType());
  case Instruction::SIToFP:
  case Instruction::UIToFP:
    return expandFromInteger(I, B);
  case Instruction::FAdd:
  case Instruction::FSub:
  case Instruction::FMul:
  case Instruction::FDiv:
  case Instruction::FRem:
  case Instruction::FCmp:
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    return computeInFloat(I, /*IsExact=*/false, B);
  default:
    return expandIntrinsic(I, B);
  }
}
