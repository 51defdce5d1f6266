//===- Analyses.h -----------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The analyses of functions that this folder uses. A module pass of the code
/// generator is given none, and most modules need none.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_ANALYSES_H
#define LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_ANALYSES_H

#include "llvm/IR/PassManager.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace llvm::bufferptr {

FunctionAnalysisManager makeAnalyses(const TargetMachine &TM);

} // namespace llvm::bufferptr

#endif // LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_ANALYSES_H
