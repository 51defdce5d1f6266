//===- VectorRegisterRuns.h -------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_VECTORREGISTERRUNS_H
#define LLVM_LIB_TARGET_AMDGPU_VECTORREGISTERRUNS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {
class BitVector;
class SIRegisterInfo;
class TargetRegisterClass;

/// The thousands of registers and tuples of one vector register file, as a few
/// runs in which the register number and the hardware index rise together. They
/// are the same for every subtarget.
class VectorRegisterRuns {
public:
  VectorRegisterRuns(const SIRegisterInfo &TRI,
                     function_ref<bool(const TargetRegisterClass *)> IsInFile);

  /// Sets the bit of each one that is not within the first \p Limit registers.
  void setBeyond(unsigned Limit, BitVector &Registers) const;

private:
  struct Run {
    unsigned First;
    unsigned Count;
    /// The least limit that the first register of the run is within.
    unsigned FirstExtent;
  };
  SmallVector<Run, 0> Runs;
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_VECTORREGISTERRUNS_H
