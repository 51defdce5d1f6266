//===- FloatOperations.cpp - Floating-point arithmetic --------------------===//
//
// The caller sets the host's rounding direction and flushes denormals. Where
// the hardware approximates, these give the correctly rounded result.
//
//===----------------------------------------------------------------------===//

#include "OperationTable.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace llvm::sim;

using Op = Operation;

template <typename T> static T sum(T A, T B) { return A + B; }
template <typename T> static T fused(T A, T B, T C) {
  return std::fma(+A, +B, +C);
}

// Without the host's instruction, each lane would call the C library.
#ifdef __x86_64__
#define USES_HOST_FMA [[gnu::target_clones("fma", "default")]]
#else
#define USES_HOST_FMA
#endif

USES_HOST_FMA static void fuseFloats(const LaneInputs &In, LaneOutputs &Out) {
  lanes::Signature<float, float, float, float>::run(fused<float>, In, Out);
}

USES_HOST_FMA static void fuseDoubles(const LaneInputs &In, LaneOutputs &Out) {
  lanes::Signature<double, double, double, double>::run(fused<double>, In, Out);
}

template <typename T> static Operation fusedOperation() {
  Operation Fused = lanewise<fused<T>>();
  if constexpr (std::is_same_v<T, float>)
    Fused.Compute = [](auto &In, auto &Out) { fuseFloats(In, Out); };
  if constexpr (std::is_same_v<T, double>)
    Fused.Compute = [](auto &In, auto &Out) { fuseDoubles(In, Out); };
  return Fused;
}

/// The product is rounded and flushed before the addition.
template <typename T> static T unfused(T A, T B, T C) {
  T Product = fromBits<T>(toBits(T(A * B)));
  if (biasedExponent(Product) == 0)
    Product = Product * 0;
  return Product + C;
}

/// The lesser or greater of two numbers, with -0 below +0.
template <bool Greater, typename T> static T pick(T A, T B) {
  bool ALess = A < B || (A == B && isNegative(A));
  return ALess == Greater ? B : A;
}

/// A NaN counts as missing, except for a signaling one in IEEE mode.
template <bool Greater, typename T>
static T pickNumber(T A, T B, IEEEMode IEEE) {
  if (!isNaN(A) && !isNaN(B))
    return pick<Greater>(A, B);
  if (IEEE.Value && (isSignaling(A) || isSignaling(B)))
    return quiet(isSignaling(A) ? A : B);
  if (isNaN(A) && isNaN(B))
    return quiet(A);
  return isNaN(A) ? B : A;
}

template <bool Greater, typename T> static T pickOrNaN(T A, T B) {
  if (isSignaling(A) || isSignaling(B))
    return quiet(isSignaling(A) ? A : B);
  if (isNaN(A) || isNaN(B))
    return isNaN(A) ? A : B;
  return pick<Greater>(A, B);
}

template <bool First, bool Second, typename T>
static T pickNumber3(T A, T B, T C, IEEEMode IEEE) {
  return pickNumber<Second>(pickNumber<First>(A, B, IEEE), C, IEEE);
}

template <bool First, bool Second, typename T>
static T pickOrNaN3(T A, T B, T C) {
  return pickOrNaN<Second>(pickOrNaN<First>(A, B), C);
}

static constexpr bool Min = false, Max = true;

template <typename T> static T median(T A, T B, T C, IEEEMode IEEE) {
  if (isNaN(A) || isNaN(B) || isNaN(C))
    return pickNumber3<Min, Min>(A, B, C, IEEE);
  // The guides' pseudocode compares with ==, but the hardware puts -0 below +0:
  // see llvm-project pull request 201896.
  return pick<Max>(pick<Min>(A, B), pick<Min>(pick<Max>(A, B), C));
}

/// The C library's rounding functions may return a signaling NaN as it is.
template <typename T> static T quieted(T X) { return isNaN(X) ? quiet(X) : X; }

template <typename T> static T fraction(T X) {
  T Result = X - std::floor(+X);
  T BelowOne = fromBits<T>(Format<T>::One - 1);
  return Result > BelowOne ? BelowOne : Result;
}

template <typename T> static T frexpMantissa(T X) {
  int Exponent = 0;
  return std::frexp(+X, &Exponent);
}

template <typename R, typename T> static R frexpExponent(T X) {
  int Exponent = 0;
  std::frexp(+X, &Exponent);
  return isFinite(X) ? Exponent : 0;
}

/// sin(2 pi (X + Quarters / 4)), exact at multiples of a quarter turn.
static double sineOfTurns(double X, unsigned Quarters) {
  if (!isFinite(X))
    return X * 0;
  if (X == 0 && Quarters == 0)
    return X;
  double Turn = std::fmod(X, 1.0) * 4;
  double Quadrant = std::round(Turn);
  double Angle = (Turn - Quadrant) * (numbers::pi / 2);
  Quarters += int(Quadrant) + 4;
  double Value = Quarters % 2 ? std::cos(Angle) : std::sin(Angle);
  return Quarters % 4 >= 2 ? 0 - Value : Value;
}

/// 53 bits of 2/pi, chosen for reducing the argument \p X.
static double twoOverPiSegment(double X, uint32_t Segment) {
  static constexpr uint64_t TwoOverPi[] = {
      0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041,
      0xfe5163abdebbc561, 0xb7246e3a424dd2e0, 0x06492eea09d1921c,
      0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41,
      0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
      0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
      0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08,
      0x56033046fc7b6bab};
  constexpr int KnownBits = 1201;
  int Exponent = biasedExponent(X);
  int Shift = int(Segment % 32) * 53 + std::max(Exponent - 1077, 0);
  uint64_t Bits = 0;
  for (int I = Shift; I != Shift + 53; ++I)
    Bits = Bits << 1 |
           (I < KnownBits ? (TwoOverPi[I / 64] >> (63 - I % 64)) & 1 : 0);
  return std::ldexp(double(Bits), -53 - Shift + (Exponent >= 1968 ? 128 : 0));
}

namespace {
struct CubeFace {
  float Id, S, T, MajorAxis;
};
} // namespace

static CubeFace cubeFace(float X, float Y, float Z) {
  if (std::abs(Z) >= std::abs(X) && std::abs(Z) >= std::abs(Y))
    return {Z < 0 ? 5.F : 4.F, Z < 0 ? -X : X, -Y, 2 * Z};
  if (std::abs(Y) >= std::abs(X))
    return {Y < 0 ? 3.F : 2.F, X, Y < 0 ? -Z : Z, 2 * Y};
  return {X < 0 ? 1.F : 0.F, X < 0 ? Z : -Z, -Y, 2 * X};
}

template <float CubeFace::*Part> static float cube(float X, float Y, float Z) {
  return cubeFace(X, Y, Z).*Part;
}

/// The single-precision approximations never see or give a denormal.
template <typename T>
static constexpr unsigned Approximation =
    std::is_same_v<T, float> ? Op::FlushesDenormals : 0;

template <typename T> static void addEveryWidth(OperationTable &Table) {
  using Int = std::conditional_t<std::is_same_v<T, Half>, int16_t, int32_t>;
  Table.add<sum<T>>("v_add_# s_add_# atomic_add_#");
  Table.add("v_mul_# s_mul_#", [](T A, T B) -> T { return A * B; });
  Operation Fused = fusedOperation<T>();
  Table.add("v_fma_# v_fma_legacy_#", Fused);
  Table.add("v_fmac_# s_fmac_#", Fused, Op::ReadsDestination);
  Table.add("v_fmamk_# s_fmamk_#", Fused, Op::LiteralSecond);
  Table.add("v_fmaak_# s_fmaak_#", Fused, Op::LiteralThird);

  Table.add<pickNumber<Min, T>>("v_min_# v_min_num_# s_min_# s_min_num_# "
                                "atomic_min_# atomic_min_num_#");
  Table.add<pickNumber<Max, T>>("v_max_# v_max_num_# s_max_# s_max_num_# "
                                "atomic_max_# atomic_max_num_#");
  Table.add<pickOrNaN<Min, T>>("v_minimum_# s_minimum_#");
  Table.add<pickOrNaN<Max, T>>("v_maximum_# s_maximum_#");
  Table.add("atomic_cmpswap_#", [](T Old, T New, T Expected) {
    return Old == Expected ? New : Old;
  });

  Table.add("v_floor_# s_floor_#",
            [](T A) { return quieted<T>(std::floor(+A)); });
  Table.add("v_ceil_# s_ceil_#", [](T A) { return quieted<T>(std::ceil(+A)); });
  Table.add("v_trunc_# s_trunc_#",
            [](T A) { return quieted<T>(std::trunc(+A)); });
  Table.add("v_rndne_# s_rndne_#",
            [](T A) { return quieted<T>(__builtin_roundeven(A)); });
  Table.add<fraction<T>>("v_fract_#");
  Table.add("v_ldexp_#", [](T A, Int B) -> T { return std::ldexp(+A, B); });
  Table.add<frexpMantissa<T>>("v_frexp_mant_#");
  Table.add<frexpExponent<Int, T>>("v_frexp_exp_i" + Twine(sizeof(Int) * 8) +
                                   "_#");

  Table.add(
      "v_rcp_# v_rcp_iflag_# v_s_rcp_#", [](T A) -> T { return 1 / A; },
      Approximation<T>);
  Table.add(
      "v_sqrt_# v_s_sqrt_#", [](T A) -> T { return std::sqrt(+A); },
      Approximation<T>);
  Table.add(
      "v_rsq_# v_s_rsq_#",
      [](T A) -> T { return double(1 / std::sqrt((long double)A)); },
      Approximation<T>);
}

/// Operations that exist at 16 and 32 bits only.
template <typename T> static void addNarrow(OperationTable &Table) {
  addEveryWidth<T>(Table);
  auto Subtract = [](T A, T B) -> T { return A - B; };
  Table.add("v_sub_# s_sub_#", Subtract);
  Table.add("v_subrev_#", Subtract, Op::Reversed);

  Table.add<pickNumber3<Min, Min, T>>("v_min3_# v_min3_num_#");
  Table.add<pickNumber3<Max, Max, T>>("v_max3_# v_max3_num_#");
  Table.add<pickNumber3<Min, Max, T>>("v_minmax_# v_minmax_num_#");
  Table.add<pickNumber3<Max, Min, T>>("v_maxmin_# v_maxmin_num_#");
  Table.add<pickOrNaN3<Min, Min, T>>("v_minimum3_#");
  Table.add<pickOrNaN3<Max, Max, T>>("v_maximum3_#");
  Table.add<pickOrNaN3<Min, Max, T>>("v_minimummaximum_#");
  Table.add<pickOrNaN3<Max, Min, T>>("v_maximumminimum_#");
  Table.add<median<T>>("v_med3_# v_med3_num_#");

  Table.add(
      "v_exp_# v_s_exp_#", [](T A) -> T { return std::exp2(double(A)); },
      Approximation<T>);
  Table.add(
      "v_log_# v_s_log_#",
      [](T A) -> T {
        return A < 0 ? fromBits<T>(Format<T>::DefaultNaN)
                     : T(std::log2(double(A)));
      },
      Approximation<T>);
  Table.add("v_sin_#", [](T A) -> T { return sineOfTurns(A, 0); });
  Table.add("v_cos_#", [](T A) -> T { return sineOfTurns(A, 1); });
}

static void addUnfused(OperationTable &Table) {
  constexpr unsigned Common = Op::FlushesDenormals | Op::KeepsOtherHalf;
  Table.add<unfused<Half>>("v_mad_legacy_f16", Op::FlushesDenormals);
  Table.add<unfused<Half>>("v_mad_f16", Common);
  Table.add<unfused<Half>>("v_mac_f16", Common | Op::ReadsDestination);
  Table.add<unfused<Half>>("v_madmk_f16", Common | Op::LiteralSecond);
  Table.add<unfused<Half>>("v_madak_f16", Common | Op::LiteralThird);
}

/// Direct3D 9's rule: zero times anything is zero.
static void addDX9(OperationTable &Table) {
  Table.add("v_mul_legacy_f32 v_mul_dx9_zero_f32",
            [](float A, float B) { return A == 0 || B == 0 ? 0 : A * B; });
  auto Fused = [](float A, float B, float C) {
    return A == 0 || B == 0 ? C : fused(A, B, C);
  };
  Table.add("v_fma_dx9_zero_f32", Fused);
  Table.add("v_fmac_dx9_zero_f32", Fused, Op::ReadsDestination);
}

static uint16_t addHalves(uint16_t A, uint16_t B) {
  return toBits(sum(Half::fromBits(A), Half::fromBits(B)));
}

static uint16_t addBFloats(uint16_t A, uint16_t B) {
  return toBFloat(sum<double>(fromBFloat(A), fromBFloat(B)));
}

template <auto Add> static uint32_t addPairs(uint32_t A, uint32_t B) {
  return Add(A, B) | uint32_t(Add(A >> 16, B >> 16)) << 16;
}

void sim::addFloatOperations(OperationTable &Table) {
  Table.setSuffix("f16");
  addNarrow<Half>(Table);
  Table.setSuffix("f32");
  addNarrow<float>(Table);
  Table.setSuffix("f64");
  addEveryWidth<double>(Table);
  addUnfused(Table);
  addDX9(Table);

  Table.add("v_fma_mix_f32", fusedOperation<float>());
  Table.add(
      "v_fma_mixlo_f16 v_fma_mixhi_f16",
      [](float A, float B, float C) -> Half { return fused(A, B, C); },
      Op::KeepsOtherHalf);
  Table.add<twoOverPiSegment>("v_trig_preop_f64");
  Table.add<cube<&CubeFace::Id>>("v_cubeid_f32");
  Table.add<cube<&CubeFace::S>>("v_cubesc_f32");
  Table.add<cube<&CubeFace::T>>("v_cubetc_f32");
  Table.add<cube<&CubeFace::MajorAxis>>("v_cubema_f32");
  Table.add<addPairs<addHalves>>("atomic_pk_add_f16");
  Table.add<addPairs<addBFloats>>("atomic_pk_add_bf16");
}
