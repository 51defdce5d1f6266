//===- Pipeline.h -----------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// What the target machine needs from this folder: the passes, and the choice
/// of instruction selector.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_PIPELINE_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_PIPELINE_H

namespace llvm {
class FunctionPass;
class PassRegistry;
class TargetMachine;

FunctionPass *createAMDGPUSplitVectorPhisPass();
void initializeAMDGPUSplitVectorPhisPass(PassRegistry &);

FunctionPass *createAMDGPUExpandOperationsPass();
void initializeAMDGPUExpandOperationsPass(PassRegistry &);

FunctionPass *createAMDGPUUnrollWaterfallsPass();
void initializeAMDGPUUnrollWaterfallsPass(PassRegistry &);

FunctionPass *createAMDGPUAssignBanksPass();
void initializeAMDGPUAssignBanksPass(PassRegistry &);

FunctionPass *createAMDGPUVerifyBanksPass();
void initializeAMDGPUVerifyBanksPass(PassRegistry &);

FunctionPass *createAMDGPUUseScalarOperandsPass();
FunctionPass *createAMDGPUShortenWaterfallsPass();
void initializeAMDGPUUseScalarOperandsPass(PassRegistry &);
void initializeAMDGPUShortenWaterfallsPass(PassRegistry &);

FunctionPass *createAMDGPURecomputeValuesPass();
void initializeAMDGPURecomputeValuesPass(PassRegistry &);

FunctionPass *createAMDGPUPackVGPRsPass();
void initializeAMDGPUPackVGPRsPass(PassRegistry &);

FunctionPass *createAMDGPUPreAllocateWWMIfUsedPass();

namespace AMDGPU {

void initializeGISelPasses(PassRegistry &Registry);

/// Makes GlobalISel the selector of \p TM, with SelectionDAG as the fallback,
/// unless the command line says otherwise.
void chooseSelector(TargetMachine &TM);

/// Whether -verify-machineinstrs is on.
bool shouldVerifyBanks();

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_PIPELINE_H
