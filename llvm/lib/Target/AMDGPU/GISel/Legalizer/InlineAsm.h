//===- InlineAsm.h ----------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The target's constraints for immediate operands of inline assembly.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_LEGALIZER_INLINEASM_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_LEGALIZER_INLINEASM_H

#include "llvm/CodeGen/GlobalISel/InlineAsmLowering.h"
#include <memory>
#include <optional>

namespace llvm {
class GCNSubtarget;
class StringRef;

namespace AMDGPU {

bool isImmediateConstraint(StringRef Constraint);

/// The operand for \p V, if it is a constant that meets \p Constraint.
std::optional<int64_t> getAsmImmediate(const Value &V, StringRef Constraint,
                                       const GCNSubtarget &ST);

std::unique_ptr<InlineAsmLowering>
createInlineAsmLowering(const TargetLowering *TLI);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_LEGALIZER_INLINEASM_H
