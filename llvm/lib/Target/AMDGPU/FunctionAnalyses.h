//===- FunctionAnalyses.h ---------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Analyses of IR functions, computed on demand. Module passes and machine
/// passes of the code generator are given none, and most inputs need none.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_FUNCTIONANALYSES_H
#define LLVM_LIB_TARGET_AMDGPU_FUNCTIONANALYSES_H

#include "llvm/IR/PassManager.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace llvm::AMDGPU {

FunctionAnalysisManager makeAnalyses(const TargetMachine &TM);

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_FUNCTIONANALYSES_H
