//===- Conversions.cpp - Conversions between types ------------------------===//

#include "OperationTable.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace llvm::sim;

using U16 = uint16_t;
using I16 = int16_t;
using U32 = uint32_t;
using I32 = int32_t;

template <typename To, typename From> static To convert(From X) {
  if constexpr (!std::is_integral_v<From>)
    if (isNaN(X))
      return quiet(To(double(X)));
  return To(double(X));
}

/// Truncates and saturates; a NaN gives 0.
template <typename To, typename From> static To toInteger(From X) {
  return isNaN(X) ? 0 : saturate<To>(double(X));
}

/// Maps [-1, 1] or [0, 1] to the range of \p To.
template <typename To, typename From> static To toNormalized(From X) {
  double Clamped = std::clamp<double>(X, std::is_signed_v<To> ? -1 : 0, 1);
  return toInteger<To>(
      __builtin_roundeven(Clamped * std::numeric_limits<To>::max()));
}

static U32 pack(U16 Low, U16 High) { return Low | U32(High) << 16; }

template <auto Convert, typename From> static U32 convertPair(From A, From B) {
  return pack(Convert(A), Convert(B));
}

static U16 halfTowardZero(float X) {
  return convert<Half>(X).toBitsTowardZero();
}

static U16 bitsOfHalf(Half X) { return X.toBits(); }

static void addPairs(OperationTable &Table) {
  Table.add<convertPair<bitsOfHalf, Half>>("v_pack_b32_f16");
  Table.add<convertPair<halfTowardZero, float>>(
      "v_cvt_pkrtz_f16_f32 v_cvt_pk_rtz_f16_f32 s_cvt_pk_rtz_f16_f32");
  Table.add<convertPair<saturate<U16, U32>, U32>>("v_cvt_pk_u16_u32");
  Table.add<convertPair<saturate<I16, I32>, I32>>("v_cvt_pk_i16_i32");
  Table.add<convertPair<toInteger<U16, float>, float>>("v_cvt_pk_u16_f32");
  Table.add<convertPair<toInteger<I16, float>, float>>("v_cvt_pk_i16_f32");
  Table.add<convertPair<toNormalized<U16, float>, float>>(
      "v_cvt_pknorm_u16_f32 v_cvt_pk_norm_u16_f32");
  Table.add<convertPair<toNormalized<I16, float>, float>>(
      "v_cvt_pknorm_i16_f32 v_cvt_pk_norm_i16_f32");
  Table.add<convertPair<toNormalized<U16, Half>, Half>>(
      "v_cvt_pknorm_u16_f16 v_cvt_pk_norm_u16_f16");
  Table.add<convertPair<toNormalized<I16, Half>, Half>>(
      "v_cvt_pknorm_i16_f16 v_cvt_pk_norm_i16_f16");
  Table.add("v_sat_pk_u8_i16", [](U32 Pair) -> U16 {
    return saturate<uint8_t>(I16(Pair)) | saturate<uint8_t>(I16(Pair >> 16))
                                              << 8;
  });
  Table.add("v_cvt_pk_u8_f32", [](float X, U32 Byte, U32 Old) {
    unsigned Shift = Byte % 4 * 8;
    U32 Value = toInteger<uint8_t>(std::rint(X));
    return (Old & ~(0xffU << Shift)) | Value << Shift;
  });
}

void sim::addConversions(OperationTable &Table) {
  Table.add<convert<float, I32>>("v_cvt_f32_i32 s_cvt_f32_i32");
  Table.add<convert<float, U32>>("v_cvt_f32_u32 s_cvt_f32_u32");
  Table.add<convert<double, I32>>("v_cvt_f64_i32");
  Table.add<convert<double, U32>>("v_cvt_f64_u32");
  Table.add<convert<Half, I16>>("v_cvt_f16_i16");
  Table.add<convert<Half, U16>>("v_cvt_f16_u16");
  Table.add<convert<Half, float>>("v_cvt_f16_f32 s_cvt_f16_f32");
  Table.add<convert<float, Half>>(
      "v_cvt_f32_f16 s_cvt_f32_f16 s_cvt_hi_f32_f16");
  Table.add<convert<float, double>>("v_cvt_f32_f64");
  Table.add<convert<double, float>>("v_cvt_f64_f32");

  Table.add<toInteger<I32, float>>("v_cvt_i32_f32 s_cvt_i32_f32");
  Table.add<toInteger<U32, float>>("v_cvt_u32_f32 s_cvt_u32_f32");
  Table.add<toInteger<I32, double>>("v_cvt_i32_f64");
  Table.add<toInteger<U32, double>>("v_cvt_u32_f64");
  Table.add<toInteger<I16, Half>>("v_cvt_i16_f16");
  Table.add<toInteger<U16, Half>>("v_cvt_u16_f16");
  Table.add<toNormalized<I16, Half>>("v_cvt_norm_i16_f16");
  Table.add<toNormalized<U16, Half>>("v_cvt_norm_u16_f16");
  Table.add("v_cvt_flr_i32_f32 v_cvt_floor_i32_f32",
            [](float X) { return toInteger<I32>(std::floor(X)); });
  Table.add("v_cvt_rpi_i32_f32 v_cvt_nearest_i32_f32",
            [](float X) { return toInteger<I32>(std::floor(X + 0.5)); });

  Operation FromByte = lanewise([](U32 X, Variant Byte) {
    return float(uint8_t(X >> (Byte.Value * 8)));
  });
  for (unsigned Byte = 0; Byte != 4; ++Byte)
    Table.add("v_cvt_f32_ubyte" + Twine(Byte), FromByte, 0, Byte);
  Table.add("v_cvt_off_f32_i4",
            [](U32 X) { return float(SignExtend32<4>(X)) / 16; });

  Table.add("s_sext_i32_i8", [](U32 X) { return SignExtend32<8>(X); });
  Table.add("s_sext_i32_i16 v_cvt_i32_i16", [](I16 X) { return I32(X); });
  Table.add("v_cvt_u32_u16", [](U16 X) { return U32(X); });
  addPairs(Table);
}
