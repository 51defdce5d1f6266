//===- BankRewriter.h -------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Makes the code agree with the banks: brings each operand to the bank that
/// its instruction needs, and lowers what the chosen unit cannot do.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_BANKS_BANKREWRITER_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_BANKS_BANKREWRITER_H

#include "GISel/Waterfall/Planner.h"
#include "GISel/Waterfall/WaterfallEmitter.h"

namespace llvm::AMDGPU {

/// Takes the register classes off the results of generic instructions, so that
/// their banks are free to choose. Selected users get a copy with the class.
void releaseRegisterClasses(MachineFunction &MF);

/// Returns the code that needs a waterfall loop: that of \p Plans, and each
/// other operation by itself. The CFG is unchanged.
SmallVector<Waterfall, 0> rewriteForBanks(BankBuilder &B,
                                          ArrayRef<WaterfallPlan> Plans);

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_BANKS_BANKREWRITER_H
