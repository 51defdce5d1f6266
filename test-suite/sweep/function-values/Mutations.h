//===- Mutations.h - Small random changes to a function -------------------===//

#ifndef FUNCTION_VALUES_MUTATIONS_H
#define FUNCTION_VALUES_MUTATIONS_H

#include "llvm/IR/Function.h"

namespace llvm::values {

/// Changes a few constants, operands or operations. A test of a pattern thus
/// becomes a near miss that nobody wrote down.
void mutate(Function &F, unsigned Seed);

} // namespace llvm::values

#endif // FUNCTION_VALUES_MUTATIONS_H
