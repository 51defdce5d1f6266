//===- ScalarOffsets.h ------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Avoids the waterfall loop for an soffset that differs by lane.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_SCALAROFFSETS_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_SCALAROFFSETS_H

#include "Keys.h"

namespace llvm::AMDGPU {

/// Adds each such soffset to the vector offset, where that cannot change which
/// bytes are in bounds. Returns whether it did, and so left \p Values out of
/// date.
bool moveScalarOffsets(MachineFunction &MF, const Divergence &Values);

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_SCALAROFFSETS_H
