//===- BitOperations.cpp - Moves, logic, shifts and bit fields ------------===//

#include "OperationTable.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace llvm::sim;

using Op = Operation;

template <typename T> static constexpr unsigned Width = sizeof(T) * 8;

template <typename T> static T shiftLeft(T X, uint32_t Amount) {
  return X << (Amount % Width<T>);
}

template <typename T> static T shiftRight(T X, uint32_t Amount) {
  return X >> (Amount % Width<T>);
}

/// A field that runs past the top takes in zeros, or copies of the sign.
template <typename T>
static T extractField(T X, uint32_t Offset, uint32_t Size) {
  if (Size == 0)
    return 0;
  unsigned Unused = Width<T> - std::min(Size, Width<T>);
  return T(std::make_unsigned_t<T>(shiftRight(X, Offset)) << Unused) >> Unused;
}

template <typename T> static T scalarExtract(T X, uint32_t Field) {
  return extractField(X, Field, (Field >> 16) & 0x7f);
}

template <typename T>
static T vectorExtract(T X, uint32_t Offset, uint32_t Size) {
  return extractField(X, Offset, Size % 32);
}

template <typename T> static int32_t leadingZeros(T X) {
  return X ? countl_zero(X) : -1;
}

template <typename T> static int32_t trailingZeros(T X) {
  return X ? countr_zero(X) : -1;
}

template <typename T> static int32_t leadingSignBits(T X) {
  return leadingZeros<std::make_unsigned_t<T>>(X < 0 ? ~X : X);
}

/// One bit for each group of four that has any bit set.
template <typename T> static T quadMask(T X) {
  T Result = 0;
  for (unsigned Quad = 0; Quad != Width<T> / 4; ++Quad)
    Result |= T(((X >> (Quad * 4)) & 15) != 0) << Quad;
  return Result;
}

/// Repeats each of the low bits of \p X \p Times times.
template <typename T> static T replicate(T X, unsigned Times) {
  T Result = 0;
  for (unsigned Bit = 0; Bit != Width<T>; ++Bit)
    Result |= ((X >> (Bit / Times)) & 1) << Bit;
  return Result;
}

static uint32_t permuteBytes(uint32_t High, uint32_t Low, uint32_t Selectors) {
  uint64_t Bytes = Make_64(High, Low);
  uint32_t Result = 0;
  for (unsigned Shift = 0; Shift != 32; Shift += 8) {
    unsigned Selector = uint8_t(Selectors >> Shift);
    uint8_t Byte = Selector == 12 ? 0 : 0xff;
    if (Selector < 8)
      Byte = Bytes >> (Selector * 8);
    else if (Selector < 12)
      Byte *= (Bytes >> ((Selector - 8) * 16 + 15)) & 1;
    Result |= uint32_t(Byte) << Shift;
  }
  return Result;
}

template <typename T> static void addLogic(OperationTable &Table) {
  auto Both = [&](StringRef Scalar, StringRef Others, Operation Body) {
    Table.add(Scalar, Body, Op::TestsResult);
    Table.add(Others, Body);
  };
  Table.add("s_mov_b# v_mov_b#", [](T A) { return A; });
  Table.add("v_cndmask_b#", [](T A, T B, bool Flag) { return Flag ? B : A; });
  Both("s_and_b#", "v_and_b# atomic_and_b#",
       lanewise([](T A, T B) -> T { return A & B; }));
  Both("s_or_b#", "v_or_b# atomic_or_b#",
       lanewise([](T A, T B) -> T { return A | B; }));
  Both("s_xor_b#", "v_xor_b# atomic_xor_b#",
       lanewise([](T A, T B) -> T { return A ^ B; }));
  Both("s_xnor_b#", "v_xnor_b#",
       lanewise([](T A, T B) -> T { return ~(A ^ B); }));
  Both("s_not_b#", "v_not_b#", lanewise([](T A) -> T { return ~A; }));
}

/// Operations that exist at 32 and at 64 bits.
template <typename T> static void addWordOperations(OperationTable &Table) {
  using Signed = std::make_signed_t<T>;
  constexpr unsigned Tests = Op::TestsResult;
  addLogic<T>(Table);
  Table.add("s_nand_b#", [](T A, T B) { return ~(A & B); }, Tests);
  Table.add("s_nor_b#", [](T A, T B) { return ~(A | B); }, Tests);
  // The forms that invert the first source exist only with saveexec.
  auto AndNot = [](T A, T B) { return A & ~B; };
  auto OrNot = [](T A, T B) { return A | ~B; };
  Table.add("s_andn2_b# s_and_not1_b#", AndNot, Tests);
  Table.add("s_andn1_b# s_and_not0_b#", AndNot, Tests | Op::Reversed);
  Table.add("s_orn2_b# s_or_not1_b#", OrNot, Tests);
  Table.add("s_orn1_b# s_or_not0_b#", OrNot, Tests | Op::Reversed);

  auto Select = [](T A, T B, bool Flag) { return Flag ? A : B; };
  Table.add("s_cselect_b#", Select);
  Table.add("s_cmov_b# s_cmovk_i#", Select, Op::ReadsDestination);

  Table.add<shiftLeft<T>>("s_lshl_b#", Tests);
  Table.add<shiftRight<T>>("s_lshr_b#", Tests);
  Table.add<shiftRight<Signed>>("s_ashr_i#", Tests);
  Table.add<shiftLeft<T>>("v_lshlrev_b#", Op::Reversed);
  Table.add<shiftRight<T>>("v_lshrrev_b#", Op::Reversed);
  Table.add<shiftRight<Signed>>("v_ashrrev_i#", Op::Reversed);

  Table.add<scalarExtract<T>>("s_bfe_u#", Tests);
  Table.add<scalarExtract<Signed>>("s_bfe_i#", Tests);
  Table.add("s_bfm_b# v_bfm_b#", [](uint32_t Size, uint32_t Offset) {
    return shiftLeft<T>(shiftLeft<T>(1, Size) - 1, Offset);
  });
  Table.add("s_brev_b# v_bfrev_b#", [](T A) { return reverseBits(A); });
  Table.add(
      "s_bitset0_b#",
      [](uint32_t Bit, T Old) { return Old & ~shiftLeft<T>(1, Bit); },
      Op::ReadsDestination);
  Table.add(
      "s_bitset1_b#",
      [](uint32_t Bit, T Old) { return Old | shiftLeft<T>(1, Bit); },
      Op::ReadsDestination);
  Table.add("s_bitcmp0_b#",
            [](T A, uint32_t Bit) { return (shiftRight(A, Bit) & 1) == 0; });
  Table.add("s_bitcmp1_b#",
            [](T A, uint32_t Bit) { return (shiftRight(A, Bit) & 1) != 0; });

  Table.add("s_bcnt0_i32_b#", [](T A) { return popcount(T(~A)); }, Tests);
  Table.add("s_bcnt1_i32_b#", [](T A) { return popcount(A); }, Tests);
  Table.add("s_ff0_i32_b#", [](T A) { return trailingZeros<T>(~A); });
  Table.add<trailingZeros<T>>(
      "s_ff1_i32_b# s_ctz_i32_b# v_ffbl_b# v_ctz_i32_b#");
  Table.add<leadingZeros<T>>(
      "s_flbit_i32_b# s_clz_i32_u# v_ffbh_u# v_clz_i32_u#");
  Table.add<quadMask<T>>("s_quadmask_b#", Tests);
  Table.add("s_wqm_b#", [](T A) { return replicate(quadMask(A), 4); }, Tests);

  Table.add("atomic_swap_b#", [](T, T New) { return New; });
  Table.add("atomic_cmpswap_b#", [](T Old, T New, T Expected) {
    return Old == Expected ? New : Old;
  });
  Table.add("atomic_mskor_b#",
            [](T Old, T Mask, T Bits) { return (Old & ~Mask) | Bits; });
}

static void addHalfWordOperations(OperationTable &Table) {
  addLogic<uint16_t>(Table);
  Table.add("v_lshlrev_b16",
            [](uint16_t Amount, uint16_t A) { return shiftLeft(A, Amount); });
  Table.add("v_lshrrev_b16",
            [](uint16_t Amount, uint16_t A) { return shiftRight(A, Amount); });
  Table.add("v_ashrrev_i16",
            [](uint16_t Amount, int16_t A) { return shiftRight(A, Amount); });
}

static void addDwordOperations(OperationTable &Table) {
  using U32 = uint32_t;
  Table.add("s_movk_i32 v_accvgpr_read_b32 v_accvgpr_write_b32 "
            "v_accvgpr_mov_b32",
            *Table.find("v_mov_b32"));
  Table.add<leadingSignBits<int32_t>>(
      "s_flbit_i32 s_cls_i32 v_ffbh_i32 v_cls_i32");
  Table.add<leadingSignBits<int64_t>>("s_flbit_i32_i64 s_cls_i32_i64");
  Table.add("s_bitreplicate_b64_b32",
            [](U32 A) { return replicate<uint64_t>(A, 2); });
  Table.add("s_pack_ll_b32_b16",
            [](U32 A, U32 B) { return (A & 0xffff) | B << 16; });
  Table.add("s_pack_lh_b32_b16",
            [](U32 A, U32 B) { return (A & 0xffff) | (B & 0xffff0000); });
  Table.add("s_pack_hl_b32_b16",
            [](U32 A, U32 B) { return A >> 16 | B << 16; });
  Table.add("s_pack_hh_b32_b16",
            [](U32 A, U32 B) { return A >> 16 | (B & 0xffff0000); });

  Table.add<vectorExtract<U32>>("v_bfe_u32");
  Table.add<vectorExtract<int32_t>>("v_bfe_i32");
  Table.add("v_bfi_b32",
            [](U32 Mask, U32 A, U32 B) { return (Mask & A) | (~Mask & B); });
  Table.add<permuteBytes>("v_perm_b32");
  Table.add("v_alignbit_b32", [](U32 High, U32 Low, uint16_t Bits) {
    return U32(Make_64(High, Low) >> (Bits % 32));
  });
  Table.add("v_alignbyte_b32", [](U32 High, U32 Low, uint16_t Bytes) {
    return U32(Make_64(High, Low) >> (Bytes % 4 * 8));
  });
  Table.add("v_or3_b32", [](U32 A, U32 B, U32 C) { return A | B | C; });
  Table.add("v_xor3_b32", [](U32 A, U32 B, U32 C) { return A ^ B ^ C; });
  Table.add("v_and_or_b32", [](U32 A, U32 B, U32 C) { return (A & B) | C; });
  Table.add("v_xad_u32", [](U32 A, U32 B, U32 C) { return (A ^ B) + C; });
  Table.add("v_lshl_or_b32",
            [](U32 A, U32 B, U32 C) { return shiftLeft(A, B) | C; });
  Table.add("v_lshl_add_u32",
            [](U32 A, U32 B, U32 C) { return shiftLeft(A, B) + C; });
  Table.add("v_add_lshl_u32",
            [](U32 A, U32 B, U32 C) { return shiftLeft(A + B, C); });
  // The shifter only goes up to 4; larger amounts count as 0.
  Table.add("v_lshl_add_u64", [](uint64_t A, U32 B, uint64_t C) {
    return (A << (B % 8 <= 4 ? B % 8 : 0)) + C;
  });

  Table.add("v_bcnt_u32_b32", [](U32 A, U32 B) { return popcount(A) + B; });
  Table.add("v_mbcnt_lo_u32_b32", [](U32 Mask, U32 B, LaneId Lane) {
    return popcount(Mask & Lo_32(maskTrailingOnes<LaneMask>(Lane.Value))) + B;
  });
  Table.add("v_mbcnt_hi_u32_b32", [](U32 Mask, U32 B, LaneId Lane) {
    return popcount(Mask & Hi_32(maskTrailingOnes<LaneMask>(Lane.Value))) + B;
  });
}

void sim::addBitOperations(OperationTable &Table) {
  Table.setSuffix("16");
  addHalfWordOperations(Table);
  Table.setSuffix("32");
  addWordOperations<uint32_t>(Table);
  Table.setSuffix("64");
  addWordOperations<uint64_t>(Table);
  addDwordOperations(Table);
}
