//===- Bits.cpp - Constants whose lanes may be unknown --------------------===//

#include "Bits.h"

using namespace llvm;

unsigned values::countLanes(Type *Ty) {
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return Vector ? Vector->getNumElements() : 1;
}

Constant *values::getLane(Constant *Value, unsigned Lane) {
  return Value->getType()->isVectorTy() ? Value->getAggregateElement(Lane)
                                        : Value;
}

Constant *values::buildLanes(Type *Ty,
                             function_ref<Constant *(unsigned)> MakeLane) {
  auto Lanes = to_vector(map_range(seq(countLanes(Ty)), MakeLane));
  return Ty->isVectorTy() ? ConstantVector::get(Lanes) : Lanes.front();
}

KnownBits values::toBits(Constant *Value) {
  Type *Ty = Value->getType();
  unsigned Width = Ty->getScalarSizeInBits();
  KnownBits Bits(Width * countLanes(Ty));
  for (unsigned Lane : seq(countLanes(Ty))) {
    Constant *Element = getLane(Value, Lane);
    if (isa<UndefValue>(Element) || Element->isNaN())
      continue;
    auto *Float = dyn_cast<ConstantFP>(Element);
    Bits.insertBits(
        KnownBits::makeConstant(Float ? Float->getValue().bitcastToAPInt()
                                      : Element->getUniqueInteger()),
        Lane * Width);
  }
  return Bits;
}

Constant *values::fromBits(Type *Ty, const KnownBits &Bits) {
  Type *Element = Ty->getScalarType();
  unsigned Width = Ty->getScalarSizeInBits();
  return buildLanes(Ty, [&](unsigned Lane) -> Constant * {
    KnownBits Part = Bits.extractBits(Width, Lane * Width);
    if (!Part.isConstant())
      return PoisonValue::get(Element);
    if (Element->isIntegerTy())
      return ConstantInt::get(Element, Part.getConstant());
    return ConstantFP::get(
        Element, APFloat(Element->getFltSemantics(), Part.getConstant()));
  });
}
