//===- DotProducts.cpp - Dot products of packed values --------------------===//

#include "OperationTable.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace llvm::sim;

using U32 = uint32_t;

/// Bits 0 and 1 of \p Signs tell whether the fields of each source are signed.
template <unsigned Bits, typename T>
static Exact<T> integerDot(U32 A, U32 B, T C, Variant Signs) {
  auto Field = [](U32 X, bool Signed) -> int64_t {
    return Signed ? SignExtend32<Bits>(X) : X & maskTrailingOnes<U32>(Bits);
  };
  int64_t Sum = C;
  for (unsigned Shift = 0; Shift != 32; Shift += Bits)
    Sum +=
        Field(A >> Shift, Signs.Value & 1) * Field(B >> Shift, Signs.Value & 2);
  return Sum;
}

template <auto Widen> static double floatDot(U32 A, U32 B, double C) {
  return double(Widen(A)) * Widen(B) + double(Widen(A >> 16)) * Widen(B >> 16) +
         C;
}

template <unsigned Bits> static void addInteger(OperationTable &Table) {
  constexpr uint32_t BothSigned = 3;
  std::string Name = "v_dot" + std::to_string(32 / Bits);
  std::string Width = std::to_string(Bits);
  Operation Signed = lanewise<integerDot<Bits, int32_t>>();
  Table.add(Name + "_u32_u" + Width, lanewise<integerDot<Bits, U32>>());
  Table.add(Name + "_i32_i" + Width, Signed, 0, BothSigned);
  Table.add(Name + "c_i32_i" + Width, Signed, Operation::ReadsDestination,
            BothSigned);
  Table.add(Name + "_i32_iu" + Width, Signed);
}

void sim::addDotProducts(OperationTable &Table) {
  addInteger<16>(Table);
  addInteger<8>(Table);
  addInteger<4>(Table);

  auto OfHalves = [](U32 A, U32 B, float C) -> float {
    return floatDot<Half::fromBits>(A, B, C);
  };
  auto OfBFloats = [](U32 A, U32 B, float C) -> float {
    return floatDot<fromBFloat>(A, B, C);
  };
  Table.add("v_dot2_f32_f16", OfHalves);
  Table.add("v_dot2c_f32_f16 v_dot2acc_f32_f16", OfHalves,
            Operation::ReadsDestination);
  Table.add("v_dot2_f32_bf16", OfBFloats);
  Table.add("v_dot2acc_f32_bf16", OfBFloats, Operation::ReadsDestination);
  Table.add("v_dot2_f16_f16", [](U32 A, U32 B, Half C) -> Half {
    return floatDot<Half::fromBits>(A, B, C);
  });
  Table.add("v_dot2_bf16_bf16", [](U32 A, U32 B, uint16_t C) {
    return toBFloat(floatDot<fromBFloat>(A, B, fromBFloat(C)));
  });
}
