//===- Inputs.cpp - Values that are likely to show a fault ----------------===//

#include "Inputs.h"
#include "Bits.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace llvm::values;

static constexpr auto Nearest = APFloat::rmNearestTiesToEven;

Inputs::Inputs(const Function &Kernel, unsigned Seed)
    : Random(Seed), Integers{APInt(32, 0)}, Floats{APFloat(1.0)} {
  collectConstants(Kernel);
}

void Inputs::collectConstants(const Function &F) {
  for (const Instruction &I : instructions(F)) {
    for (Value *Operand : I.operands()) {
      if (auto *Callee = dyn_cast<Function>(Operand))
        collectConstants(*Callee);
      auto *Known = dyn_cast<Constant>(Operand);
      for (unsigned Lane : seq(Known ? countLanes(Known->getType()) : 0)) {
        if (auto *Integer = dyn_cast<ConstantInt>(getLane(Known, Lane)))
          Integers.push_back(Integer->getValue());
        else if (auto *Float = dyn_cast<ConstantFP>(getLane(Known, Lane)))
          Floats.push_back(Float->getValue());
      }
    }
  }
}

APInt Inputs::drawBits(unsigned Width) {
  SmallVector<uint64_t, 2> Words(APInt::getNumWords(Width));
  std::generate(Words.begin(), Words.end(), std::ref(Random));
  return APInt(Width, Words);
}

APInt Inputs::drawInteger(unsigned Width) {
  auto Near = [&](APInt Value) { return Value + below(3) - 1; };
  switch (below(9)) {
  case 0:
    return Near(APInt::getZero(Width));
  case 1:
    return Near(APInt::getSignMask(Width));
  case 2:
    return Near(APInt::getOneBitSet(Width, below(Width)));
  case 3:
    return Near(Integers[below(Integers.size())].sextOrTrunc(Width));
  case 4:
    return APInt::getZero(Width) + below(below(2) ? 4 : Width + 2);
  case 5:
    return drawBits(Width).ashr(below(Width));
  case 6:
    return drawBits(Width).lshr(below(Width));
  default:
    return drawBits(Width);
  }
}

APFloat Inputs::drawFloat(const fltSemantics &Format) {
  auto Convert = [&](APFloat Value) {
    bool Lost = false;
    Value.convert(Format, Nearest, &Lost);
    return Value;
  };
  auto Near = [&](APFloat Value) {
    if (below(2))
      Value.next(below(2));
    return Value;
  };
  switch (below(11)) {
  case 0:
    return APFloat::getZero(Format);
  case 1:
    return below(2) ? APFloat::getQNaN(Format) : Near(APFloat::getInf(Format));
  case 2:
    return Near(below(2) ? APFloat::getSmallest(Format)
                         : APFloat::getSmallestNormalized(Format));
  case 3:
    return Near(Convert(Floats[below(Floats.size())]));
  case 4:
    return Near(scalbn(APFloat::getOne(Format), int(below(68)) - 3, Nearest));
  case 5:
    return APFloat(Format, drawBits(APFloat::getSizeInBits(Format)));
  case 6:
  case 7:
    return Convert(APFloat(std::ldexp(double(Random()), int(below(24)) - 70)));
  default:
    return Convert(APFloat(below(24) / 4.0));
  }
}

APInt Inputs::draw(Type *Ty) {
  auto [Last, IsFirst] = Previous.try_emplace(Ty);
  if (!IsFirst && !below(8))
    return Last->second;
  if (Ty->isIntegerTy())
    return Last->second = drawInteger(Ty->getIntegerBitWidth());
  APFloat Value = drawFloat(Ty->getFltSemantics());
  return Last->second = (below(5) < 2 ? -Value : Value).bitcastToAPInt();
}
