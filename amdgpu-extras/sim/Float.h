//===- Float.h - The hardware's floating-point formats --------------------===//

#ifndef AMDGPU_SIM_FLOAT_H
#define AMDGPU_SIM_FLOAT_H

#include "llvm/ADT/bit.h"
#include <cmath>
#include <cstdint>

namespace llvm::sim {

/// A 16-bit float, held as a double. A double is wide enough that rounding an
/// operation's result to it and then to 16 bits equals rounding once.
class Half {
public:
  Half(double Value = 0) : Value(Value) {}
  operator double() const { return Value; }

  static Half fromBits(uint16_t Bits);
  /// Rounds in the host's current direction.
  uint16_t toBits() const;
  uint16_t toBitsTowardZero() const;

private:
  double Value;
};

template <typename BitsT, unsigned FractionWidth> struct FormatBase {
  using Bits = BitsT;
  static constexpr int FractionBits = FractionWidth;
  static constexpr int ExponentBits = sizeof(Bits) * 8 - 1 - FractionBits;
  static constexpr int Bias = (1 << (ExponentBits - 1)) - 1;
  static constexpr Bits Sign = Bits(1) << (sizeof(Bits) * 8 - 1);
  static constexpr Bits Quiet = Bits(1) << (FractionBits - 1);
  static constexpr Bits Infinity = Sign - (Bits(1) << FractionBits);
  static constexpr Bits One = Bits(Bias) << FractionBits;
  static constexpr Bits DefaultNaN = Sign | Infinity | Quiet;
};

template <typename T> struct Format;
template <> struct Format<Half> : FormatBase<uint16_t, 10> {};
template <> struct Format<float> : FormatBase<uint32_t, 23> {};
template <> struct Format<double> : FormatBase<uint64_t, 52> {};

inline uint16_t toBits(Half X) { return X.toBits(); }
inline uint32_t toBits(float X) { return bit_cast<uint32_t>(X); }
inline uint64_t toBits(double X) { return bit_cast<uint64_t>(X); }

template <typename T> T fromBits(typename Format<T>::Bits Bits) {
  if constexpr (std::is_same_v<T, Half>)
    return Half::fromBits(Bits);
  else
    return bit_cast<T>(Bits);
}

template <typename T> bool isNaN(T X) { return std::isnan(+X); }
template <typename T> bool isInfinite(T X) { return std::isinf(+X); }
template <typename T> bool isFinite(T X) { return std::isfinite(+X); }
template <typename T> bool isNegative(T X) { return std::signbit(+X); }

template <typename T> bool isSignaling(T X) {
  return isNaN(X) && !(toBits(X) & Format<T>::Quiet);
}

template <typename T> T quiet(T NaN) {
  return fromBits<T>(toBits(NaN) | Format<T>::Quiet);
}

template <typename T> int biasedExponent(T X) {
  return (toBits(X) & Format<T>::Infinity) >> Format<T>::FractionBits;
}

inline float fromBFloat(uint16_t Bits) {
  return fromBits<float>(uint32_t(Bits) << 16);
}

/// Rounds to nearest even.
uint16_t toBFloat(double X);

} // namespace llvm::sim

#endif // AMDGPU_SIM_FLOAT_H
