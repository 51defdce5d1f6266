//===- Pipeline.cpp -------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The choice of instruction selector.
//
//===----------------------------------------------------------------------===//

#include "Pipeline.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/CGPassBuilderOption.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

static cl::opt<bool> GlobalISelByDefault(
    "amdgpu-global-isel-by-default", cl::Hidden, cl::init(true),
    cl::desc(
        "Use GlobalISel, with a fallback, unless -global-isel=0 is given"));

/// getCGPassBuilderOption reports an option that was set to 0 as true.
static cl::boolOrDefault getCodeGenOption(StringRef Name) {
  return *static_cast<cl::opt<cl::boolOrDefault> *>(
      cl::getRegisteredOptions().lookup(Name));
}

void AMDGPU::initializeGISelPasses(PassRegistry &Registry) {
  initializeAMDGPUSplitVectorPhisPass(Registry);
  initializeAMDGPUExpandOperationsPass(Registry);
  initializeAMDGPUUnrollWaterfallsPass(Registry);
  initializeAMDGPUAssignBanksPass(Registry);
  initializeAMDGPUVerifyBanksPass(Registry);
  initializeAMDGPUUseScalarOperandsPass(Registry);
  initializeAMDGPUShortenWaterfallsPass(Registry);
  initializeAMDGPURecomputeValuesPass(Registry);
  initializeAMDGPUPackVGPRsPass(Registry);
}

void AMDGPU::chooseSelector(TargetMachine &TM) {
  cl::boolOrDefault Request = getCodeGenOption("global-isel");
  if (Request == cl::BOU_FALSE ||
      (Request == cl::BOU_UNSET && !GlobalISelByDefault) ||
      getCodeGenOption("fast-isel") == cl::BOU_TRUE)
    return;
  TM.setGlobalISel(true);
  if (GlobalISelByDefault && !getCGPassBuilderOption().EnableGlobalISelAbort)
    TM.setGlobalISelAbort(GlobalISelAbortMode::DisableWithDiag);
}

bool AMDGPU::shouldVerifyBanks() {
  return getCodeGenOption("verify-machineinstrs") == cl::BOU_TRUE;
}
