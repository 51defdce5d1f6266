//===- BankRules.h ----------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// What the hardware allows: which operations have a scalar form, and which
/// operands must be scalar. Everything else takes vector operands, with
/// booleans in lane masks. The rules only describe; they neither decide nor
/// rewrite.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_BANKS_BANKRULES_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_BANKS_BANKRULES_H

#include "AMDGPURegisterBankInfo.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/CodeGen/MachineInstr.h"

namespace llvm {
class GCNSubtarget;

namespace AMDGPU {

enum class Bank : uint8_t {
  Scalar = SGPRRegBankID,
  Vector = VGPRRegBankID,
  Accumulator = AGPRRegBankID,
  LaneMask = VCCRegBankID,
};

/// The bank of any register, also of one that is physical or has a class.
Bank getBank(Register Reg, const MachineRegisterInfo &MRI);
void setBank(Register Reg, Bank NewBank, MachineRegisterInfo &MRI);

/// Whether \p Reg is virtual and has no register class.
bool isGenericReg(Register Reg, const MachineRegisterInfo &MRI);

/// One key for opcodes and intrinsics alike.
constexpr unsigned intrinsicOp(Intrinsic::ID ID) { return ID | 1u << 20; }
unsigned getOperation(const MachineInstr &MI);

/// Whether \p MI gives the same value whenever and wherever it runs.
bool isInvariantValue(const MachineInstr &MI);

enum class ScalarForm : uint8_t {
  /// The results are in vector registers or lane masks.
  None,
  /// Either unit can run it. On the scalar unit, all operands are scalar.
  Optional,
  /// The results are scalar, whatever the operands are.
  Only,
};

ScalarForm getScalarForm(const MachineInstr &MI, const GCNSubtarget &ST);

/// Whether the load \p MI would have a scalar form if its memory were
/// unchanged.
bool fitsScalarLoad(const MachineInstr &MI, const GCNSubtarget &ST);

/// What the operands need when the operation does not run in an optional
/// scalar form. Each member is a set of operand indices.
struct OperandNeeds {
  /// Scalar. The program promises that all lanes agree.
  uint32_t FirstLane = 0;
  /// Scalar. Lanes may differ, and then each value needs its own turn.
  uint32_t Waterfall = 0;
  /// Scalar or vector, whichever it already is.
  uint32_t Any = 0;
  /// In accumulation registers. This covers results too.
  uint32_t Accumulator = 0;

  uint32_t scalar() const { return FirstLane | Waterfall; }
  static bool has(uint32_t Set, unsigned OpIdx) {
    return OpIdx < 32 && (Set >> OpIdx & 1);
  }
};

OperandNeeds getOperandNeeds(const MachineInstr &MI, const GCNSubtarget &ST);

/// The values that carry exec masks between the control flow operations. They
/// belong to the wave, so they stay scalar even where they leave a loop.
DenseSet<Register> findControlMasks(const MachineFunction &MF);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_BANKS_BANKRULES_H
