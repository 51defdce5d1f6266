//===- Float.cpp - The hardware's floating-point formats ------------------===//

#include "Float.h"
#include "llvm/ADT/APFloat.h"
#include <algorithm>
#include <cfenv>

using namespace llvm;
using namespace llvm::sim;

using F16 = Format<Half>;
using F64 = Format<double>;

static constexpr unsigned ExtraBits = F64::FractionBits - F16::FractionBits;
static constexpr uint16_t FractionMask = (1 << F16::FractionBits) - 1;

static double powerOfTwo(int Exponent) {
  return fromBits<double>(uint64_t(Exponent + F64::Bias) << F64::FractionBits);
}

Half Half::fromBits(uint16_t Bits) {
  uint64_t Sign = Bits & F16::Sign ? F64::Sign : 0;
  uint64_t Fraction = Bits & FractionMask;
  if ((Bits & F16::Infinity) == F16::Infinity)
    return bit_cast<double>(Sign | F64::Infinity | Fraction << ExtraBits);
  int Exponent = (Bits & F16::Infinity) >> F16::FractionBits;
  int Significand = int(Fraction) + (Exponent ? FractionMask + 1 : 0);
  double Magnitude = Significand * powerOfTwo(std::max(Exponent, 1) -
                                              F16::Bias - F16::FractionBits);
  return Sign ? -Magnitude : Magnitude;
}

static uint16_t narrow(double X, bool TowardZero) {
  uint16_t Sign = isNegative(X) ? F16::Sign : 0;
  if (!isFinite(X))
    return Sign | F16::Infinity | ((toBits(X) >> ExtraBits) & FractionMask);

  int Exponent = std::max(biasedExponent(X) - F64::Bias, 1 - F16::Bias);
  double Scaled = X * powerOfTwo(F16::FractionBits - Exponent);
  int Significand = std::abs(int(TowardZero ? Scaled : std::rint(Scaled)));
  // The significand's leading bit, and any carry, add to the exponent field.
  int Bits = ((Exponent + F16::Bias - 1) << F16::FractionBits) + Significand;
  if (Bits < F16::Infinity)
    return Sign | Bits;
  int Direction = TowardZero ? FE_TOWARDZERO : fegetround();
  bool StaysFinite = Direction == FE_TOWARDZERO ||
                     Direction == (Sign ? FE_UPWARD : FE_DOWNWARD);
  return Sign | (F16::Infinity - StaysFinite);
}

uint16_t Half::toBits() const { return narrow(Value, false); }
uint16_t Half::toBitsTowardZero() const { return narrow(Value, true); }

uint16_t sim::toBFloat(double X) {
  APFloat Value(X);
  bool Inexact = false;
  Value.convert(APFloat::BFloat(), RoundingMode::NearestTiesToEven, &Inexact);
  return Value.bitcastToAPInt().getZExtValue();
}
