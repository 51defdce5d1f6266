//===- DivisionSteps.cpp - The helpers of the division sequence -----------===//
//
// v_div_scale scales the operands so that Newton-Raphson steps meet no
// denormal, v_div_fmas undoes that, and v_div_fixup handles the special cases.
//
// The guides' pseudocode contradicts their prose in three places, and would not
// divide. Here the prose wins: a huge denominator is scaled down, v_div_fmas
// undoes exactly the scaling applied, and v_div_fixup tests the quotient, not
// the denominator, for overflow.
//
//===----------------------------------------------------------------------===//

#include "OperationTable.h"
#include "llvm/ADT/APFloat.h"
#include <cfenv>

using namespace llvm;
using namespace llvm::sim;

template <typename T> static constexpr int Scale = sizeof(T) == 4 ? 64 : 128;

template <typename T>
static Flagged<T> scaleOperand(T X, T Denominator, T Numerator) {
  constexpr int HugeQuotient = sizeof(T) == 4 ? 96 : 768;
  constexpr int TinyNumerator = sizeof(T) == 4 ? 23 : 53;
  constexpr T Smallest = std::numeric_limits<T>::min();
  auto Scaled = [&](bool Applies, int Exponent) {
    return Applies ? std::ldexp(X, Exponent) : X;
  };

  if (Numerator == 0 || Denominator == 0)
    return {fromBits<T>(Format<T>::DefaultNaN), false};
  if (biasedExponent(Numerator) - biasedExponent(Denominator) >= HugeQuotient)
    return {Scaled(X == Denominator, Scale<T>), true};
  if (biasedExponent(Denominator) == 0)
    return {Scaled(true, Scale<T>), false};
  bool TinyReciprocal = std::abs(Denominator) > 1 / Smallest;
  bool TinyQuotient = std::abs((long double)Numerator / Denominator) < Smallest;
  if (TinyReciprocal)
    return {Scaled(!TinyQuotient || X == Denominator, -Scale<T>), TinyQuotient};
  if (TinyQuotient)
    return {Scaled(X == Numerator, Scale<T>), true};
  return {Scaled(biasedExponent(Numerator) <= TinyNumerator, Scale<T>), false};
}

static RoundingMode hostRounding() {
  switch (fegetround()) {
  case FE_UPWARD:
    return RoundingMode::TowardPositive;
  case FE_DOWNWARD:
    return RoundingMode::TowardNegative;
  case FE_TOWARDZERO:
    return RoundingMode::TowardZero;
  default:
    return RoundingMode::NearestTiesToEven;
  }
}

/// (A * B + C) * 2^Exponent, rounded once even if it is denormal.
static APFloat scaledFMA(APFloat A, APFloat B, APFloat C, int Exponent) {
  const fltSemantics &Narrow = A.getSemantics();
  bool Inexact = false;
  for (APFloat *X : {&A, &B, &C})
    X->convert(APFloat::IEEEquad(), RoundingMode::TowardZero, &Inexact);
  // Rounding to odd keeps what the second rounding needs to know.
  if (A.fusedMultiplyAdd(B, C, RoundingMode::TowardZero) & APFloat::opInexact)
    A = APFloat(APFloat::IEEEquad(), A.bitcastToAPInt() | 1);
  A = scalbn(A, Exponent, RoundingMode::TowardZero);
  A.convert(Narrow, hostRounding(), &Inexact);
  return A;
}

template <typename T> static T finalStep(T A, T B, T Quotient, bool WasScaled) {
  if (!WasScaled)
    return std::fma(A, B, Quotient);
  int Exponent = std::abs(Quotient) >= 1 ? Scale<T> : -Scale<T>;
  return fromBits<T>(
      scaledFMA(APFloat(A), APFloat(B), APFloat(Quotient), Exponent)
          .bitcastToAPInt()
          .getZExtValue());
}

template <typename T> static T fixUp(T Quotient, T Denominator, T Numerator) {
  using F = Format<T>;
  if (isNaN(Numerator) || isNaN(Denominator))
    return quiet(isNaN(Numerator) ? Numerator : Denominator);
  if ((Denominator == 0 && Numerator == 0) ||
      (isInfinite(Denominator) && isInfinite(Numerator)))
    return fromBits<T>(F::DefaultNaN);

  T Sign = isNegative(Denominator) != isNegative(Numerator) ? -1 : 1;
  if (Denominator == 0 || isInfinite(Numerator))
    return Sign * fromBits<T>(F::Infinity);
  if (isInfinite(Denominator) || Numerator == 0)
    return Sign * 0;
  if constexpr (!std::is_same_v<T, Half>) {
    bool Underflows = biasedExponent(Numerator) - biasedExponent(Denominator) <
                      -(F::Bias + F::FractionBits);
    // This gives the zero or infinity, or its neighbour, that the mode asks
    // for.
    if (Underflows)
      return Sign * std::numeric_limits<T>::min() *
             std::numeric_limits<T>::min();
    if (!isFinite(Quotient))
      return Sign * std::numeric_limits<T>::max() * 2;
  }
  return std::copysign(+Quotient, +Sign);
}

template <typename T> static void addSteps(OperationTable &Table) {
  Table.add<scaleOperand<T>>("v_div_scale_#", Operation::WritesFlag);
  Table.add<finalStep<T>>("v_div_fmas_#", Operation::KeepsDenormalInputs);
  Table.add<fixUp<T>>("v_div_fixup_#");
}

void sim::addDivisionSteps(OperationTable &Table) {
  Table.add<fixUp<Half>>("v_div_fixup_f16 v_div_fixup_legacy_f16");
  Table.setSuffix("f32");
  addSteps<float>(Table);
  Table.setSuffix("f64");
  addSteps<double>(Table);
}
