//===- FallbackAnalyses.h ---------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_FALLBACKANALYSES_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_FALLBACKANALYSES_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/CodeGen.h"

namespace llvm {
class Pass;

namespace AMDGPU {

/// The IR analyses that SelectionDAG needs, in a form that does no work for a
/// function that is selected already. They go directly before the selector.
SmallVector<Pass *, 4> createFallbackAnalyses(CodeGenOptLevel Level);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_FALLBACKANALYSES_H
