//===- Keys.h ---------------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Finds what a waterfall loop should compare.
///
/// An operand that differs by lane is often computed from something narrower,
/// such as a descriptor that is loaded from a table. The loop can then compare
/// the narrower value, its key, and repeat the computation on the scalar unit.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_KEYS_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_KEYS_H

#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineInstr.h"

namespace llvm {
class GCNSubtarget;
class MachineIRBuilder;

namespace AMDGPU {

class Divergence;

using RegisterSet = SmallSetVector<Register, 4>;
using OperandList = SmallVector<MachineOperand *, 2>;

class KeyFinder {
public:
  KeyFinder(MachineFunction &MF, const Divergence &Values);

  /// The operands of \p MI that must be scalar and differ by lane.
  OperandList getDivergentOperands(MachineInstr &MI) const;

  /// The earliest values that would do as a key for \p Operands.
  RegisterSet findRoots(ArrayRef<MachineOperand *> Operands) const;

  /// \p Operands are in program order. Copies the cheapest key for them, and
  /// computes them anew from the copies, which it returns. The new values count
  /// as uniform.
  SmallVector<MachineInstr *, 2> narrow(ArrayRef<MachineOperand *> Operands,
                                        MachineIRBuilder &B) const;

private:
  using StepCallback = function_ref<void(const RegisterSet &, unsigned Cost)>;

  bool canRepeat(const MachineInstr &MI, const MachineInstr *Last) const;
  bool keepsValuesApart(const MachineInstr &MI) const;
  bool followsLaneNumber(Register Reg, unsigned Depth = 0) const;
  void walkBack(ArrayRef<MachineOperand *> Operands, const MachineInstr *Last,
                StepCallback Visit) const;

  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  const GCNSubtarget &ST;
  const Divergence &Values;
};

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_KEYS_H
