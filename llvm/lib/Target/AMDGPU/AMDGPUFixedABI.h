//===- AMDGPUFixedABI.h -----------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// What the caller and the callee of an ordinary function must agree on.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUFIXEDABI_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUFIXEDABI_H

#include "GCNSubtarget.h"
#include "llvm/CodeGen/CallingConvLower.h"

namespace llvm::AMDGPU {

/// Keeps inreg arguments out of the SGPRs of the implicit inputs, whether or
/// not this call passes them.
inline void reserveFixedABISGPRs(CCState &State) {
  const auto &ST = State.getMachineFunction().getSubtarget<GCNSubtarget>();
  constexpr unsigned ScratchDescriptorEnd = 4, InputsEnd = 16;
  for (unsigned I = ST.enableFlatScratch() ? ScratchDescriptorEnd : 0;
       I != InputsEnd; ++I)
    State.AllocateReg(SGPR_32RegClass.getRegister(I));
}

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUFIXEDABI_H
