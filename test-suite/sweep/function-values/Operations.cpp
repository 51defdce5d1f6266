//===- Operations.cpp - The results that LLVM specifies -------------------===//
//
// LLVM's constant folder computes each result. It ignores flags and makes a
// choice where there is one, so this file finds the lanes that are open.
//
//===----------------------------------------------------------------------===//

#include "Operations.h"
#include "Bits.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace llvm::values;

bool values::isExactIntrinsic(Intrinsic::ID ID) {
  using namespace Intrinsic;
  // clang-format off
  static constexpr Intrinsic::ID Exact[] = {
      Intrinsic::abs, bitreverse, bswap, ctlz, ctpop, cttz, fshl, fshr, scmp,
      ucmp, smax, smin, umax, umin, sadd_sat, ssub_sat, uadd_sat, usub_sat,
      sadd_with_overflow, ssub_with_overflow, smul_with_overflow,
      uadd_with_overflow, usub_with_overflow, umul_with_overflow,
      vector_reduce_add, vector_reduce_mul, vector_reduce_and, vector_reduce_or,
      vector_reduce_xor, vector_reduce_smax, vector_reduce_smin,
      vector_reduce_umax, vector_reduce_umin,
      canonicalize, Intrinsic::ceil, Intrinsic::copysign, Intrinsic::fabs,
      Intrinsic::floor, Intrinsic::fma, fmuladd, fptosi_sat, fptoui_sat,
      Intrinsic::frexp, is_fpclass, Intrinsic::ldexp, Intrinsic::maximum,
      Intrinsic::maximumnum, Intrinsic::maxnum, Intrinsic::minimum,
      Intrinsic::minimumnum, Intrinsic::minnum, Intrinsic::nearbyint,
      Intrinsic::rint, Intrinsic::round, Intrinsic::roundeven, Intrinsic::sqrt,
      Intrinsic::trunc,
      amdgcn_perm, amdgcn_readfirstlane, amdgcn_workitem_id_x,
      amdgcn_workitem_id_y, amdgcn_workitem_id_z};
  // clang-format on
  return is_contained(Exact, ID);
}

static Intrinsic::ID intrinsicOf(const Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
}

static bool wraps(const Instruction &I, const APInt &A, const APInt &B) {
  using Checked = APInt (APInt::*)(const APInt &, bool &) const;
  auto Check = [&](Checked Signed, Checked Unsigned) {
    bool SignedWrap = false, UnsignedWrap = false;
    (void)(A.*Signed)(B, SignedWrap);
    (void)(A.*Unsigned)(B, UnsignedWrap);
    return (SignedWrap && I.hasNoSignedWrap()) ||
           (UnsignedWrap && I.hasNoUnsignedWrap());
  };
  switch (I.getOpcode()) {
  case Instruction::Add:
    return Check(&APInt::sadd_ov, &APInt::uadd_ov);
  case Instruction::Sub:
    return Check(&APInt::ssub_ov, &APInt::usub_ov);
  case Instruction::Mul:
    return Check(&APInt::smul_ov, &APInt::umul_ov);
  case Instruction::Shl:
    return Check(&APInt::sshl_ov, &APInt::ushl_ov);
  default:
    unsigned Width = I.getType()->getScalarSizeInBits();
    return (I.hasNoSignedWrap() && !A.isSignedIntN(Width)) ||
           (I.hasNoUnsignedWrap() && !A.isIntN(Width));
  }
}

static bool breaksIntegerFlag(const Instruction &I, const APInt &A,
                              const APInt &B) {
  if (isa<OverflowingBinaryOperator, TruncInst>(I))
    return wraps(I, A, B);
  if (isa<PossiblyNonNegInst>(I))
    return A.isNegative();
  if (isa<PossiblyDisjointInst>(I))
    return A.intersects(B);
  if (isa<ICmpInst>(I))
    return A.isNegative() != B.isNegative();
  if (I.isShift())
    return B.ugt(A.countr_zero());
  return !(I.getOpcode() == Instruction::SDiv ? A.srem(B) : A.urem(B)).isZero();
}

/// Whether fusing the product into an addition could change the sum.
static bool roundsProduct(APFloat A, const APFloat &B) {
  return A.multiply(B, APFloat::rmNearestTiesToEven) & APFloat::opInexact;
}

/// \p Floats are the floating-point operands and the result.
static bool isOpenFloat(const Instruction &I, ArrayRef<APFloat> Floats) {
  auto Any = [&](bool (APFloat::*Test)() const) {
    return any_of(Floats, std::mem_fn(Test));
  };
  // The mode of float decides for bfloat too, so any mode but IEEE's counts.
  if (Any(&APFloat::isDenormal) &&
      (I.getFunction()->getDenormalModeRaw() != DenormalMode::getIEEE() ||
       I.getFunction()->getDenormalModeF32Raw().isValid()))
    return true;
  FastMathFlags Flags =
      isa<FPMathOperator>(I) ? I.getFastMathFlags() : FastMathFlags();
  if (Any(&APFloat::isSignaling) || (Flags.noNaNs() && Any(&APFloat::isNaN)) ||
      (Flags.noInfs() && Any(&APFloat::isInfinity)) ||
      (Flags.noSignedZeros() && Floats.back().isZero()))
    return true;
  switch (intrinsicOf(I)) {
  case Intrinsic::copysign:
    return Floats[1].isNaN();
  case Intrinsic::frexp:
    return !Floats[0].isFinite();
  case Intrinsic::fmuladd:
    return roundsProduct(Floats[0], Floats[1]);
  default:
    return I.getOpcode() == Instruction::FMul && Flags.allowContract() &&
           roundsProduct(Floats[0], Floats[1]);
  }
}

static bool isOpenLane(const Instruction &I, ArrayRef<Constant *> Operands,
                       Constant *Result, unsigned Lane) {
  SmallVector<APInt, 3> Integers;
  SmallVector<APFloat, 4> Floats;
  for (Constant *Value : concat<Constant *const>(Operands, ArrayRef(Result))) {
    Value = getLane(Value, Lane);
    if (isa<UndefValue>(Value))
      return true;
    if (auto *Float = dyn_cast<ConstantFP>(Value))
      Floats.push_back(Float->getValue());
    else if (auto *Integer = dyn_cast<ConstantInt>(Value))
      Integers.push_back(Integer->getValue());
  }
  // The folder would truncate such an exponent.
  if (intrinsicOf(I) == Intrinsic::ldexp && !Integers[0].isSignedIntN(32))
    return true;
  if (!Floats.empty() && isOpenFloat(I, Floats))
    return true;
  return !isa<FPMathOperator>(I) && I.hasPoisonGeneratingFlags() &&
         breaksIntegerFlag(I, Integers[0], Integers[Operands.size() - 1]);
}

static Constant *fold(const Instruction &I, ArrayRef<Constant *> Operands) {
  SmallVector<Constant *, 4> All(Operands);
  if (auto *Call = dyn_cast<CallInst>(&I))
    All.push_back(Call->getCalledFunction());
  Constant *Result = ConstantFoldInstOperands(&I, All, I.getDataLayout());
  return Result ? Result : PoisonValue::get(I.getType());
}

static Constant *evaluateSelect(const Instruction &I,
                                ArrayRef<Constant *> Operands) {
  if (!I.getType()->isVectorTy() && !I.getType()->isFloatingPointTy())
    return isa<UndefValue>(Operands[0])
               ? PoisonValue::get(I.getType())
               : Operands[1 + Operands[0]->isNullValue()];
  return buildLanes(I.getType(), [&](unsigned Lane) -> Constant * {
    Constant *Condition = getLane(Operands[0], Lane);
    Constant *Chosen = getLane(Operands[1 + Condition->isNullValue()], Lane);
    // The flags speak of both sides.
    bool IsOpen = I.hasPoisonGeneratingFlags()
                      ? isOpenLane(I, Operands, Chosen, Lane)
                      : isOpenLane(I, Condition, Chosen, Lane);
    return IsOpen ? PoisonValue::get(Chosen->getType()) : Chosen;
  });
}

Constant *values::evaluate(const Instruction &I,
                           ArrayRef<Constant *> Operands) {
  Type *Ty = I.getType();
  if (isa<FreezeInst>(I) || intrinsicOf(I) == Intrinsic::amdgcn_readfirstlane)
    return Operands[0];
  // Only the identifiers of the work-item and its group have no operand.
  if (Operands.empty())
    return Constant::getNullValue(Ty);
  if (isa<BitCastInst>(I))
    return fromBits(Ty, toBits(Operands[0]));
  if (isa<SelectInst>(I))
    return evaluateSelect(I, Operands);

  // The folder would let a vector of zeros take a zero anywhere.
  if (isa<InsertElementInst>(I) &&
      (isa<UndefValue>(Operands[2]) ||
       Operands[2]->getUniqueInteger().uge(countLanes(Ty))))
    return PoisonValue::get(Ty);

  Constant *Result = fold(I, Operands);
  if (isa<ExtractElementInst, InsertElementInst, ShuffleVectorInst,
          ExtractValueInst, InsertValueInst>(I))
    return Result;
  unsigned Lanes = countLanes(Operands[0]->getType());
  auto IsOpen = [&](unsigned Lane) {
    return isOpenLane(I, Operands, Result, Lane);
  };
  if (Ty->isStructTy() || countLanes(Ty) != Lanes)
    return any_of(seq(Lanes), IsOpen) ? PoisonValue::get(Ty) : Result;
  return buildLanes(Ty, [&](unsigned Lane) {
    return IsOpen(Lane) ? PoisonValue::get(Ty->getScalarType())
                        : getLane(Result, Lane);
  });
}
