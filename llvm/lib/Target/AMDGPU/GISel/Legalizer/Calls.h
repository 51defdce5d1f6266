//===- Calls.h --------------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Additions to the lowering of calls and arguments.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_LEGALIZER_CALLS_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_LEGALIZER_CALLS_H

#include "llvm/CodeGen/GlobalISel/CallLowering.h"

namespace llvm::AMDGPU {

/// Both take the same registers, but generic code would mistake the i32 that
/// holds two bfloat for one extended element.
void passBFloatAsHalf(MutableArrayRef<CallLowering::ArgInfo> Values);

/// Whether the target of a call and its inreg arguments are surely the same in
/// all lanes. If not, the call may need a loop, so it cannot be a tail call.
bool isUniformCall(const CallBase &Call);

/// Reports a call that cannot be made, and leaves its results undefined.
void rejectCall(const Twine &What, CallLowering::CallLoweringInfo &Info,
                MachineIRBuilder &B);

/// Rejects a call that the hardware or the ABI has no way to make.
bool rejectImpossibleCall(CallLowering::CallLoweringInfo &Info,
                          MachineIRBuilder &B);

/// Asks for the leading inreg arguments of a kernel in user SGPRs, defines
/// their \p VRegs, and returns how many arguments that covers.
unsigned preloadKernelArguments(ArrayRef<ArrayRef<Register>> VRegs,
                                CCState &State, MachineIRBuilder &B);

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_LEGALIZER_CALLS_H
