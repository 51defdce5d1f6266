//===- Float8Operations.cpp - Operations on 8-bit floats ------------------===//
//
// Bits 0 and 1 of an operation's variant tell whether its first and second
// 8-bit format is bf8 (E5M2) instead of fp8 (E4M3).
//
//===----------------------------------------------------------------------===//

#include "OperationTable.h"
#include "llvm/ADT/APFloat.h"

using namespace llvm;
using namespace llvm::sim;

static const fltSemantics &semantics(Variant V, unsigned Operand) {
  bool IsBF8 = (V.Value >> Operand) & 1;
  if (V.Value & UnsignedZeroFloat8)
    return IsBF8 ? APFloat::Float8E5M2FNUZ() : APFloat::Float8E4M3FNUZ();
  return IsBF8 ? APFloat::Float8E5M2() : APFloat::Float8E4M3FN();
}

static float widen(uint8_t Bits, Variant V, unsigned Operand = 0) {
  return APFloat(semantics(V, Operand), APInt(8, Bits)).convertToFloat();
}

static uint8_t narrow(float X, Variant V) {
  APFloat Value(X);
  bool Inexact = false;
  Value.convert(semantics(V, 0), RoundingMode::NearestTiesToEven, &Inexact);
  return Value.bitcastToAPInt().getZExtValue();
}

static float dot(uint32_t A, uint32_t B, float C, Variant V) {
  double Sum = C;
  for (unsigned Shift = 0; Shift != 32; Shift += 8)
    Sum += double(widen(A >> Shift, V, 0)) * widen(B >> Shift, V, 1);
  return Sum;
}

void sim::addFloat8Operations(OperationTable &Table) {
  Operation Widen = lanewise([](uint32_t X, Variant V) { return widen(X, V); });
  Operation WidenPair = lanewise([](uint16_t X, Variant V) {
    return Make_64(toBits(widen(X >> 8, V)), toBits(widen(X, V)));
  });
  Operation NarrowPair = lanewise([](float A, float B, Variant V) -> uint16_t {
    return narrow(A, V) | narrow(B, V) << 8;
  });
  for (uint32_t IsBF8 : {0, 1}) {
    Table.setSuffix(IsBF8 ? "bf8" : "fp8");
    Table.add("v_cvt_f32_#", Widen, 0, IsBF8);
    Table.add("v_cvt_pk_f32_#", WidenPair, 0, IsBF8);
    Table.add("v_cvt_pk_#_f32", NarrowPair, Operation::KeepsOtherHalf, IsBF8);
    Table.add("v_dot4_f32_#_fp8", lanewise<dot>(), 0, IsBF8);
    Table.add("v_dot4_f32_#_bf8", lanewise<dot>(), 0, IsBF8 | 2);
  }
}
