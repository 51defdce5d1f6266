//===- IntegerOperations.cpp - Integer arithmetic -------------------------===//

#include "OperationTable.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace llvm::sim;

using Op = Operation;
using U32 = uint32_t;
using I32 = int32_t;

template <typename T> static Exact<T> sum(T A, T B) {
  return typename Exact<T>::Wide(A) + B;
}

template <typename T> static Exact<T> difference(T A, T B) {
  return typename Exact<T>::Wide(A) - B;
}

template <typename R, typename T> static Exact<R> multiplyAdd(T A, T B, R C) {
  return typename Exact<R>::Wide(A) * B + C;
}

template <typename T> static T minimum(T A, T B) { return std::min(A, B); }
template <typename T> static T maximum(T A, T B) { return std::max(A, B); }

/// The low 24 bits, extended as \p T is.
template <typename T> static int64_t low24(T X) { return T(U32(X) << 8) >> 8; }

static U32 distance(U32 A, U32 B) { return A > B ? A - B : B - A; }

/// The sum of the distances between the fields of \p A and \p B.
template <typename Field>
static int64_t sumOfDistances(U32 A, U32 B, bool SkipZeroReference = false) {
  int64_t Sum = 0;
  for (unsigned Shift = 0; Shift != 32; Shift += sizeof(Field) * 8)
    if (!SkipZeroReference || Field(B >> Shift))
      Sum += distance(Field(A >> Shift), Field(B >> Shift));
  return Sum;
}

template <bool Masked>
static uint64_t quadSumOfDistances(uint64_t A, U32 B, uint64_t Sums) {
  uint64_t Result = 0;
  for (unsigned I = 0; I != 4; ++I) {
    uint16_t Sum =
        sumOfDistances<uint8_t>(A >> (I * 8), B, Masked) + (Sums >> (I * 16));
    Result |= uint64_t(Sum) << (I * 16);
  }
  return Result;
}

static U32 averageBytes(U32 A, U32 B, U32 RoundUp) {
  U32 Result = 0;
  for (unsigned Shift = 0; Shift != 32; Shift += 8) {
    U32 Sum =
        uint8_t(A >> Shift) + uint8_t(B >> Shift) + (RoundUp >> Shift & 1);
    Result |= Sum / 2 << Shift;
  }
  return Result;
}

/// Operations that exist at 16 and 32 bits, signed and unsigned.
template <typename T> static void addNarrow(OperationTable &Table) {
  Table.add<sum<T>>("v_add_# v_add_nc_#");
  Table.add<difference<T>>("v_sub_# v_sub_nc_#");
  Table.add<difference<T>>("v_subrev_# v_subrev_nc_#", Op::Reversed);
  Table.add<minimum<T>>("v_min_#");
  Table.add<maximum<T>>("v_max_#");
  Table.add("v_min3_#",
            [](T A, T B, T C) { return minimum(minimum(A, B), C); });
  Table.add("v_max3_#",
            [](T A, T B, T C) { return maximum(maximum(A, B), C); });
  Table.add("v_med3_#", [](T A, T B, T C) {
    return maximum(minimum(A, B), minimum(maximum(A, B), C));
  });
}

template <typename T> static void addHalfWord(OperationTable &Table) {
  using Wide = std::conditional_t<std::is_signed_v<T>, I32, U32>;
  addNarrow<T>(Table);
  Table.add<multiplyAdd<T, T>>("v_mad_# v_mad_legacy_#");
  Table.add<multiplyAdd<Wide, T>>(std::is_signed_v<T> ? "v_mad_i32_i16"
                                                      : "v_mad_u32_u16");
}

template <typename T> static void addDword(OperationTable &Table) {
  using Wide = std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>;
  StringRef Narrow = std::is_signed_v<T> ? "i24" : "u24";
  addNarrow<T>(Table);
  Table.add<sum<T>>("s_add_# s_add_co_# s_addk_# s_addk_co_# v_add_co_#",
                    Op::WritesFlag);
  Table.add<difference<T>>("s_sub_# s_sub_co_# v_sub_co_#", Op::WritesFlag);
  Table.add<difference<T>>("v_subrev_co_#", Op::WritesFlag | Op::Reversed);
  Table.add(
      "s_min_#", [](T A, T B) { return Flagged<T>{minimum(A, B), A < B}; },
      Op::WritesFlag);
  Table.add(
      "s_max_#", [](T A, T B) { return Flagged<T>{maximum(A, B), A >= B}; },
      Op::WritesFlag);
  Table.add("v_minmax_#",
            [](T A, T B, T C) { return maximum(minimum(A, B), C); });
  Table.add("v_maxmin_#",
            [](T A, T B, T C) { return minimum(maximum(A, B), C); });
  Table.add("s_mul_hi_# v_mul_hi_#",
            [](T A, T B) { return Hi_32(Wide(A) * B); });
  Table.add("v_mul_#_" + Narrow,
            [](T A, T B) -> Exact<T> { return low24(A) * low24(B); });
  Table.add("v_mul_hi_#_" + Narrow,
            [](T A, T B) { return Hi_32(low24(A) * low24(B)); });
  Table.add("v_mad_#_" + Narrow,
            [](T A, T B, T C) -> Exact<T> { return low24(A) * low24(B) + C; });
}

template <typename T> static void addUnsignedAtomics(OperationTable &Table) {
  Table.add("atomic_add_#", [](T Old, T X) { return Old + X; });
  Table.add("atomic_sub_#", [](T Old, T X) { return Old - X; });
  Table.add("atomic_rsub_#", [](T Old, T X) { return X - Old; });
  Table.add("atomic_inc_#",
            [](T Old, T Limit) { return Old >= Limit ? 0 : Old + 1; });
  Table.add("atomic_dec_#", [](T Old, T Limit) {
    return Old == 0 || Old > Limit ? Limit : Old - 1;
  });
}

template <typename T> static void addAtomics(OperationTable &Table) {
  Table.add<minimum<T>>("atomic_min_#");
  Table.add<maximum<T>>("atomic_max_#");
  if constexpr (std::is_unsigned_v<T>)
    addUnsignedAtomics<T>(Table);
}

static void addCarryChains(OperationTable &Table) {
  auto Add = [](U32 A, U32 B, bool Carry) -> Exact<U32> {
    return int64_t(A) + B + Carry;
  };
  auto Subtract = [](U32 A, U32 B, bool Borrow) -> Exact<U32> {
    return int64_t(A) - B - Borrow;
  };
  Table.add("s_addc_u32 s_add_co_ci_u32 v_addc_co_u32 v_add_co_ci_u32", Add,
            Op::WritesFlag);
  Table.add("s_subb_u32 s_sub_co_ci_u32 v_subb_co_u32 v_sub_co_ci_u32",
            Subtract, Op::WritesFlag);
  Table.add("v_subbrev_co_u32 v_subrev_co_ci_u32", Subtract,
            Op::WritesFlag | Op::Reversed);
  Table.add<multiplyAdd<uint64_t, U32>>("v_mad_u64_u32 v_mad_co_u64_u32",
                                        Op::WritesFlag);
  // The flag is bit 64 of the result.
  Table.add(
      "v_mad_i64_i32 v_mad_co_i64_i32",
      [](I32 A, I32 B, int64_t C) {
        __int128_t Value = multiplyAdd(A, B, C).Value;
        return Exact<int64_t>(Value, Value < 0);
      },
      Op::WritesFlag);

  Operation ShiftAdd = lanewise([](U32 A, U32 B, Variant Amount) -> Exact<U32> {
    return (int64_t(A) << Amount.Value) + B;
  });
  for (unsigned Amount = 1; Amount <= 4; ++Amount)
    Table.add("s_lshl" + Twine(Amount) + "_add_u32", ShiftAdd, Op::WritesFlag,
              Amount);
}

static void addDistances(OperationTable &Table) {
  Table.add("v_sad_u8", [](U32 A, U32 B, U32 C) -> Exact<U32> {
    return sumOfDistances<uint8_t>(A, B) + C;
  });
  Table.add("v_sad_hi_u8", [](U32 A, U32 B, U32 C) -> Exact<U32> {
    return (sumOfDistances<uint8_t>(A, B) << 16) + C;
  });
  Table.add("v_msad_u8", [](U32 A, U32 B, U32 C) -> Exact<U32> {
    return sumOfDistances<uint8_t>(A, B, true) + C;
  });
  Table.add("v_sad_u16", [](U32 A, U32 B, U32 C) -> Exact<U32> {
    return sumOfDistances<uint16_t>(A, B) + C;
  });
  Table.add("v_sad_u32",
            [](U32 A, U32 B, U32 C) { return sum(distance(A, B), C); });
  Table.add<quadSumOfDistances<false>>("v_qsad_pk_u16_u8");
  Table.add<quadSumOfDistances<true>>("v_mqsad_pk_u16_u8");
  Table.add<averageBytes>("v_lerp_u8");
  Table.add(
      "s_abs_i32", [](U32 A) { return I32(A) < 0 ? -A : A; }, Op::TestsResult);
  Table.add(
      "s_absdiff_i32",
      [](U32 A, U32 B) { return I32(A - B) < 0 ? B - A : A - B; },
      Op::TestsResult);
}

void sim::addIntegerOperations(OperationTable &Table) {
  Table.setSuffix("u16");
  addHalfWord<uint16_t>(Table);
  Table.setSuffix("i16");
  addHalfWord<int16_t>(Table);
  Table.setSuffix("u32");
  addDword<U32>(Table);
  addAtomics<U32>(Table);
  Table.setSuffix("i32");
  addDword<I32>(Table);
  addAtomics<I32>(Table);
  Table.setSuffix("u64");
  addAtomics<uint64_t>(Table);
  Table.setSuffix("i64");
  addAtomics<int64_t>(Table);
  addCarryChains(Table);
  addDistances(Table);

  Table.add("v_add3_u32", [](U32 A, U32 B, U32 C) { return A + B + C; });
  Table.add("v_mul_lo_u16",
            [](uint16_t A, uint16_t B) -> uint16_t { return U32(A) * B; });
  Table.add("s_mul_i32 s_mulk_i32 v_mul_lo_u32 v_mul_lo_i32",
            [](U32 A, U32 B) { return A * B; });
  Table.add("s_add_nc_u64", *Table.find("atomic_add_u64"));
  Table.add("s_sub_nc_u64", *Table.find("atomic_sub_u64"));
  Table.add("s_mul_u64", [](uint64_t A, uint64_t B) { return A * B; });
  Table.add("atomic_csub_u32 atomic_sub_clamp_u32",
            [](U32 Old, U32 X) { return Old >= X ? Old - X : 0; });
  Table.add("atomic_cond_sub_u32",
            [](U32 Old, U32 X) { return Old >= X ? Old - X : Old; });
}
