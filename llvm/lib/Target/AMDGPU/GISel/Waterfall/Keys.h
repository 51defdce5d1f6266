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

#include "MemoryOrder.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineInstr.h"

namespace llvm {
class GCNSubtarget;
class MachineIRBuilder;

namespace AMDGPU {

class Divergence;

using RegisterSet = SmallSetVector<Register, 4>;
using OperandList = SmallVector<MachineOperand *, 2>;

using InstrPredicate = function_ref<bool(MachineInstr &)>;

unsigned countWords(Register Reg, const MachineRegisterInfo &MRI);

/// Whether two words are likely to form an aligned register pair without a
/// copy. A word that is computed by itself can be put anywhere.
bool isPair(Register Low, Register High, const MachineRegisterInfo &MRI);

/// Returns a copy of \p MI that is in no block, reads \p MapUse of each operand
/// and writes new registers, which it adds to \p NewResults. A copied load may
/// be scalar if \p IsUnchanged.
MachineInstr *cloneInstr(MachineInstr &MI, bool IsUnchanged,
                         function_ref<Register(Register)> MapUse,
                         DenseMap<Register, Register> &NewResults);

class KeyFinder {
public:
  KeyFinder(MachineFunction &MF, const Divergence &Values);

  const MemoryOrder &getMemory() const { return Memory; }

  /// The operands of \p MI that must be scalar and differ by lane.
  OperandList getDivergentOperands(MachineInstr &MI) const;
  bool isDivergentAccess(MachineInstr &MI) const {
    return MI.mayLoadOrStore() && !MI.isCall() &&
           !getDivergentOperands(MI).empty();
  }

  /// Whether the scalar unit can compute what \p MI does, anywhere up to
  /// \p Last. If that is null, any plain load will do.
  bool canRepeat(const MachineInstr &MI, const MachineInstr *Last) const;

  /// No key of another loop will look into \p MI, whose operands may not last
  /// beyond their turn.
  void noteInLoop(const MachineInstr &MI) { InLoops.insert(&MI); }

  /// The earliest values that would do as a key for \p Operands.
  RegisterSet findRoots(ArrayRef<MachineOperand *> Operands) const;

  /// The cheapest key for \p Operands that is known before their loop, which
  /// ends with \p Last. It is empty if there is none.
  RegisterSet findKey(ArrayRef<MachineOperand *> Operands,
                      const MachineInstr &Last, InstrPredicate IsInLoop) const;

  /// Copies \p Key at the start of the loop, where \p B is, and computes
  /// \p Operands anew from the copies, which it returns. The new values count
  /// as uniform.
  SmallVector<MachineInstr *, 2> narrow(ArrayRef<MachineOperand *> Operands,
                                        const RegisterSet &Key,
                                        InstrPredicate IsInLoop,
                                        MachineIRBuilder &B) const;

private:
  using StepCallback = function_ref<void(const RegisterSet &, unsigned Cost)>;

  bool keepsValuesApart(const MachineInstr &MI) const;
  bool followsLaneNumber(Register Reg, unsigned Depth = 0) const;
  Register chooseStep(const RegisterSet &Key, InstrPredicate CanEnter) const;
  void walkBack(ArrayRef<MachineOperand *> Operands, InstrPredicate MayRepeat,
                StepCallback Visit) const;
  Register repeat(Register Reg, DenseMap<Register, Register> &InTurn,
                  InstrPredicate IsInLoop, MachineIRBuilder &B) const;

  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  const GCNSubtarget &ST;
  const Divergence &Values;
  MemoryOrder Memory;
  SmallPtrSet<const MachineInstr *, 16> InLoops;
};

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_KEYS_H
