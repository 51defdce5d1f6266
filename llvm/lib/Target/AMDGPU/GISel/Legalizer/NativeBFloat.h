//===- NativeBFloat.h -------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The instructions for bfloat.
///
/// The translator keeps arithmetic on bfloat from being taken for half by
/// making it a G_INTRINSIC of llvm.donothing, whose first arguments are the IR
/// opcode and the IR intrinsic. An atomic addition is marked in its memory
/// operand.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_LEGALIZER_NATIVEBFLOAT_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_LEGALIZER_NATIVEBFLOAT_H

#include "llvm/CodeGen/MachineInstr.h"
#include "llvm/IR/Intrinsics.h"

namespace llvm {
class GCNSubtarget;
class GIntrinsic;
class Instruction;
class InstructionSelector;

namespace AMDGPU {

constexpr MachineMemOperand::Flags MOBFloat = MachineMemOperand::MOTargetFlag4;

/// MOBFloat if \p I is an atomic addition of bfloat.
MachineMemOperand::Flags getBFloatFlag(const Instruction &I);

inline bool isBFloatAtomic(const MachineInstr &MI) {
  return MI.hasOneMemOperand() && MI.memoperands()[0]->getFlags() & MOBFloat;
}

/// How many elements the instruction for an IR operation takes, or zero if the
/// processor has none. \p Opcode FPTrunc stands for truncation from float.
unsigned getNativeBFloatLanes(unsigned Opcode, Intrinsic::ID ID,
                              const GCNSubtarget &ST);

/// The name of the intrinsic or opcode that does for half what \p Name does for
/// bfloat. TableGen imports no pattern for bfloat, so selection goes by it.
std::string getHalfTwinName(StringRef Name);

bool selectBFloatIntrinsic(GIntrinsic &MI, InstructionSelector &Selector);
bool selectBFloatAtomic(MachineInstr &MI, InstructionSelector &Selector);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_LEGALIZER_NATIVEBFLOAT_H
