//===- BufferPointers.h -----------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// What the rest of the target needs from this folder: the passes, and the
/// hooks that carry their findings into machine code.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_BUFFERPOINTERS_H
#define LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_BUFFERPOINTERS_H

#include "llvm/CodeGen/MachineInstr.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

namespace llvm {
class ModulePass;

/// Replaces each cast from a buffer pointer to a plain one by the address.
class AMDGPUExpandBufferCastsPass
    : public PassInfoMixin<AMDGPUExpandBufferCastsPass> {
  const TargetMachine &TM;

public:
  explicit AMDGPUExpandBufferCastsPass(const TargetMachine &TM) : TM(TM) {}
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &);
};

/// Moves what holds buffer pointers from the stack to registers, and forwards
/// the parts of stored ones.
struct AMDGPUPromoteBufferPointersPass
    : PassInfoMixin<AMDGPUPromoteBufferPointersPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses);
};

/// Deals with what the generic IR passes of the code generator would get wrong
/// for buffer pointers, or leave undone. Runs ahead of them.
class AMDGPUPrepareBufferPointersPass
    : public PassInfoMixin<AMDGPUPrepareBufferPointersPass> {
  const TargetMachine &TM;

public:
  explicit AMDGPUPrepareBufferPointersPass(const TargetMachine &TM) : TM(TM) {}
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

/// Replaces address spaces 7 and 9 by descriptors, integers and buffer
/// intrinsics, and leaves of address space 8 what the selectors know.
class AMDGPULowerBufferPointersPass
    : public PassInfoMixin<AMDGPULowerBufferPointersPass> {
  const TargetMachine &TM;

public:
  explicit AMDGPULowerBufferPointersPass(const TargetMachine &TM) : TM(TM) {}
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

ModulePass *createAMDGPUPrepareBufferPointersPass(const TargetMachine &TM);
ModulePass *createAMDGPULowerBufferPointersPass(const TargetMachine &TM);

namespace AMDGPU {

inline bool isFatAddrSpace(unsigned AS) {
  return AS == AMDGPUAS::BUFFER_FAT_POINTER ||
         AS == AMDGPUAS::BUFFER_STRIDED_POINTER;
}

/// Whether \p MI is a plain access through a fat pointer. Merging it with a
/// neighbour could change which bytes are in bounds. With no flag left to
/// spare, the mark is a scope on a memory operand that is not atomic.
inline bool hasExactBounds(const MachineInstr &MI) {
  return any_of(MI.memoperands(), [](const MachineMemOperand *MMO) {
    return !MMO->isAtomic() && MMO->getSyncScopeID() != SyncScope::System;
  });
}

/// Adds to \p Info what the lowering noted on the buffer intrinsic \p Call: the
/// atomic ordering and the scope, or the mark of exact bounds.
void describeBufferAccess(const CallBase &Call,
                          TargetLowering::IntrinsicInfo &Info);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_BUFFERPOINTERS_BUFFERPOINTERS_H
