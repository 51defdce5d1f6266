//===- BankBuilder.h --------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Builds generic instructions on one unit, and moves values between banks.
///
/// A scalar boolean is an s32 that holds 0 or 1. A vector boolean is an s1 lane
/// mask whose bits mean nothing for the lanes that are switched off.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_BANKS_BANKBUILDER_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_BANKS_BANKBUILDER_H

#include "BankRules.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

namespace llvm::AMDGPU {

class Divergence;

/// A 32-bit vector value, and the scalar that was read from its first lane.
struct LaneRead {
  Register Vector;
  Register Scalar;
};

class BankBuilder : public MachineIRBuilder {
public:
  static constexpr LLT S1 = LLT::scalar(1);
  static constexpr LLT S16 = LLT::scalar(16);
  static constexpr LLT S32 = LLT::scalar(32);
  static constexpr LLT S64 = LLT::scalar(64);
  using Words = SmallVector<Register, 4>;

  /// While it lives, new registers go to the given bank, or to lane masks.
  class OnUnit {
  public:
    OnUnit(BankBuilder &B, Bank Unit);
    OnUnit(const OnUnit &) = delete;
    OnUnit &operator=(const OnUnit &) = delete;
    ~OnUnit();

  private:
    BankBuilder &B;
    Bank OuterUnit;
    unsigned FirstNewReg;
  };

  /// Widens the scalar booleans of \p MF, which must have its banks.
  BankBuilder(MachineFunction &MF, const Divergence &Values);

  const GCNSubtarget &getSubtarget() const { return ST; }
  bool isScalarUnit() const { return Unit == Bank::Scalar; }
  LLT getBoolType() const { return isScalarUnit() ? S32 : S1; }
  LLT typeOf(Register Reg) const { return MRI.getType(Reg); }
  unsigned sizeOf(Register Reg) const { return typeOf(Reg).getSizeInBits(); }
  Bank bankOf(Register Reg) const { return getBank(Reg, MRI); }
  bool isBool(Register Reg) const;
  /// Whether a scalar use of \p Reg would lose the values of some lanes.
  bool differsByLane(Register Reg) const;
  std::optional<APInt> constantOf(Register Reg) const;

  /// \p Reg in bank \p To, for a use at the insertion point. Uses in one block
  /// must be asked for from top to bottom. A value that differs by lane
  /// becomes scalar by reading the first lane.
  Register convert(Register Reg, Bank To);
  /// As convert, to a vector register or a lane mask.
  Register toVector(Register Reg) {
    return convert(Reg, isBool(Reg) ? Bank::LaneMask : Bank::Vector);
  }
  /// A scalar boolean for a branch or select. Its compare is repeated here,
  /// which saves moving the result out of SCC and back.
  Register toCondition(Register Bool);
  /// Reads the first lane here. \p Reads gets the words that may differ.
  Register readFirstLane(Register Reg, SmallVectorImpl<LaneRead> &Reads);

  Register constant(int64_t Value) {
    return buildConstant(S32, Value).getReg(0);
  }
  /// Extends \p Reg to 32 bits by \p ExtendOpcode, or truncates it.
  Register toWord(Register Reg, unsigned ExtendOpcode);
  Words split(Register Reg);
  /// Defines \p Dst from 32-bit words, dropping the bits that it has no room
  /// for.
  void join(Register Dst, ArrayRef<Register> Parts);

private:
  Register markScalarBool(Register Reg);
  Register rematerialize(const MachineInstr &Def, LLT Ty);
  Register makeVector(Register Reg, Bank To);
  Register makeScalar(Register Reg);
  Register getCopiedScalar(const MachineInstr &MI) const;

  MachineRegisterInfo &MRI;
  const GCNSubtarget &ST;
  const Divergence &Values;
  Bank Unit = Bank::Vector;
  BitVector ScalarBools;
  /// By value, block number and bank.
  DenseMap<std::tuple<Register, int, uint8_t>, Register> Converted;
  /// Uniform values as scalars, and scalar booleans as lane masks. These
  /// copies follow the definition and serve all blocks.
  DenseMap<Register, Register> UniformCopies;
};

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_BANKS_BANKBUILDER_H
