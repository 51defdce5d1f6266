//===- FunctionAnalyses.cpp -----------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Registers the analyses of IR functions that our passes use.
//
//===----------------------------------------------------------------------===//

#include "FunctionAnalyses.h"
#include "AMDGPUAliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/BasicAliasAnalysis.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/MemorySSA.h"
#include "llvm/Analysis/ScopedNoAliasAA.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/TypeBasedAliasAnalysis.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

template <typename... Analyses>
static void registerAll(FunctionAnalysisManager &Manager) {
  (Manager.registerPass([] { return Analyses(); }), ...);
}

template <typename... Analyses>
static void registerAliasAnalyses(FunctionAnalysisManager &Manager) {
  registerAll<Analyses...>(Manager);
  Manager.registerPass([] {
    AAManager Chain;
    (Chain.registerFunctionAnalysis<Analyses>(), ...);
    return Chain;
  });
}

FunctionAnalysisManager AMDGPU::makeAnalyses(const TargetMachine &TM) {
  FunctionAnalysisManager Manager;
  registerAll<AssumptionAnalysis, CycleAnalysis, DominatorTreeAnalysis,
              MemorySSAAnalysis, PassInstrumentationAnalysis,
              TargetLibraryAnalysis, UniformityInfoAnalysis>(Manager);
  registerAliasAnalyses<AMDGPUAA, BasicAA, ScopedNoAliasAA, TypeBasedAA>(
      Manager);
  Manager.registerPass([&] { return TM.getTargetIRAnalysis(); });
  return Manager;
}
