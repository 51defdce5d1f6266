//===- Bits.h - Constants whose lanes may be unknown ----------------------===//
//
// A poison lane stands for anything that LLVM leaves open: poison, undef, or
// one of several allowed results. No check looks at such a lane.
//
//===----------------------------------------------------------------------===//

#ifndef FUNCTION_VALUES_BITS_H
#define FUNCTION_VALUES_BITS_H

#include "llvm/IR/Constants.h"
#include "llvm/Support/KnownBits.h"

namespace llvm::values {

/// A scalar has one lane.
unsigned countLanes(Type *Ty);
/// A scalar is the same in every lane.
Constant *getLane(Constant *Value, unsigned Lane);
Constant *buildLanes(Type *Ty, function_ref<Constant *(unsigned)> MakeLane);

/// The bits of a NaN are unknown.
KnownBits toBits(Constant *Value);
Constant *fromBits(Type *Ty, const KnownBits &Bits);

} // namespace llvm::values

#endif // FUNCTION_VALUES_BITS_H
