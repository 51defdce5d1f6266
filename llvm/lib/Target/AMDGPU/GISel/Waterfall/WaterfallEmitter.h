//===- WaterfallEmitter.h ---------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Builds the control flow of waterfall loops.
///
/// Each turn reads a key from the first remaining lane, runs the body for all
/// lanes that have that key, and switches those lanes off.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_WATERFALLEMITTER_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_WATERFALLEMITTER_H

#include "GISel/Banks/BankBuilder.h"

namespace llvm::AMDGPU {

/// Code that is to run once for each key.
struct Waterfall {
  /// The words of the key. Their reads come directly before the body.
  SmallVector<LaneRead, 4> Key;
  /// What the body leaves behind must be in vector registers or memory.
  MachineInstr *BodyFirst = nullptr;
  /// It may be in a later block that all lanes reach.
  MachineInstr *BodyLast = nullptr;
  /// If set, BodyLast is a branch, and the body ends on its edge to this block.
  MachineBasicBlock *Exit = nullptr;
};

/// Moves \p From and all after it into a new block that \p MBB falls into.
MachineBasicBlock &splitBlock(MachineBasicBlock &MBB,
                              MachineBasicBlock::iterator From);

/// \p Loops must be in program order within each block.
void emitWaterfalls(ArrayRef<Waterfall> Loops, BankBuilder &B);

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_WATERFALLEMITTER_H
