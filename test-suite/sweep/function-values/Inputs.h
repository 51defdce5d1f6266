//===- Inputs.h - Values that are likely to show a fault ------------------===//

#ifndef FUNCTION_VALUES_INPUTS_H
#define FUNCTION_VALUES_INPUTS_H

#include "llvm/ADT/APFloat.h"
#include "llvm/IR/Function.h"
#include <random>

namespace llvm::values {

/// Draws the limits of a type, a kernel's own constants, their neighbours, the
/// value before, and random values of every size.
class Inputs {
public:
  Inputs(const Function &Kernel, unsigned Seed);

  /// The bits of a scalar.
  APInt draw(Type *Ty);
  unsigned below(size_t Limit) { return Random() % Limit; }

private:
  void collectConstants(const Function &F);
  APInt drawBits(unsigned Width);
  APInt drawInteger(unsigned Width);
  APFloat drawFloat(const fltSemantics &Format);

  std::mt19937_64 Random;
  SmallVector<APInt> Integers;
  SmallVector<APFloat> Floats;
  DenseMap<Type *, APInt> Previous;
};

} // namespace llvm::values

#endif // FUNCTION_VALUES_INPUTS_H
