//===- Kernels.h - Turns the functions of a test into kernels -------------===//

#ifndef FUNCTION_VALUES_KERNELS_H
#define FUNCTION_VALUES_KERNELS_H

#include "llvm/IR/Module.h"

namespace llvm::values {

/// Replaces the contents of a module for any target by AMDGPU kernels, for the
/// functions that can be interpreted and that \p IsWanted. NAME.call calls the
/// function with divergent arguments. NAME.uniform and NAME.mixed hold a copy
/// of its body. Each takes one buffer, with a region for each workgroup.
void makeKernels(Module &M, unsigned Seed, bool Mutate,
                 function_ref<bool(StringRef)> IsWanted);

} // namespace llvm::values

#endif // FUNCTION_VALUES_KERNELS_H
