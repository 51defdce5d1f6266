//===- Rules.h --------------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The rules that come before those of AMDGPULegalizerInfo.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_LEGALIZER_RULES_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_LEGALIZER_RULES_H

namespace llvm {
class GCNSubtarget;
class LegalizerInfo;
class MachineInstr;
class MachineIRBuilder;

namespace AMDGPU {

/// Must be called while \p Info has no other rules.
void addLeadingRules(LegalizerInfo &Info, const GCNSubtarget &ST);

/// Replaces \p MI if one of the leading rules asked for custom legalization.
bool applyLeadingRule(MachineInstr &MI, MachineIRBuilder &B);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_LEGALIZER_RULES_H
