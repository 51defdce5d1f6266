//===- MemoryOrder.h --------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Which accesses may change places, and which loads may be repeated later.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_MEMORYORDER_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_MEMORYORDER_H

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace llvm::AMDGPU {

class MemoryOrder {
public:
  explicit MemoryOrder(MachineFunction &MF) : MF(MF) {}

  bool mustKeepOrder(const MachineInstr &A, const MachineInstr &B) const;

  /// Whether what \p Load reads stays as it was when the kernel started, until
  /// \p Last has run.
  bool isUnchangedUntil(const MachineInstr &Load,
                        const MachineInstr &Last) const;

private:
  BatchAAResults &getAliases() const;
  bool isConstant(const MachineMemOperand &MMO) const;
  bool areApart(const MachineInstr &A, const MachineInstr &B) const;

  MachineFunction &MF;
  /// Made when first asked for, since most functions have no waterfall loop.
  mutable std::optional<FunctionAnalysisManager> Analyses;
  mutable std::optional<BatchAAResults> Aliases;
};

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_MEMORYORDER_H
