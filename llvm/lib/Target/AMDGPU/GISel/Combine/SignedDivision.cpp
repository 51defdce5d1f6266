//===- SignedDivision.cpp -------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Signed divisions by constants that the generic rules leave, or do poorly.
//
//===----------------------------------------------------------------------===//

#include "Combines.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/Support/DivisionByConstantInfo.h"

using namespace llvm;
using namespace llvm::TargetOpcode;

static Register buildShift(MachineIRBuilder &B, unsigned Opcode, Register Value,
                           unsigned Amount) {
  LLT Ty = B.getMRI()->getType(Value);
  return B.buildInstr(Opcode, {Ty}, {Value, B.buildConstant(Ty, Amount)})
      .getReg(0);
}

/// Divides by a positive number, through an unsigned high multiply.
static Register buildQuotient(MachineIRBuilder &B, Register X, Register Sign,
                              const APInt &Divisor) {
  LLT Ty = B.getMRI()->getType(X);
  auto Info = SignedDivisionByConstantInfo::get(Divisor);
  auto Magic = B.buildConstant(Ty, Info.Magic);
  // Read as unsigned, a negative X is too large by 2^64.
  auto Product =
      B.buildSub(Ty, B.buildUMulH(Ty, X, Magic), B.buildAnd(Ty, Sign, Magic));
  Register Floor = buildShift(B, G_ASHR, Product.getReg(0), Info.ShiftAmount);
  return B.buildSub(Ty, Floor, Sign).getReg(0);
}

bool AMDGPU::combineSignedDivision(MachineInstr &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  auto [Dst, X, DivisorReg] = MI.getFirst3Regs();
  LLT Ty = MRI.getType(Dst);
  std::optional<APInt> Divisor = getIConstantVRegVal(DivisorReg, MRI);
  if (!Divisor || Divisor->abs().ule(1) || MI.getFlag(MachineInstr::IsExact))
    return false;
  APInt Magnitude = Divisor->abs();
  bool IsRemainder = MI.getOpcode() == G_SREM;
  if (Magnitude.isPowerOf2() ? !IsRemainder : Ty != LLT::scalar(64))
    return false;

  unsigned Bits = Ty.getSizeInBits();
  Register Sign = buildShift(B, G_ASHR, X, Bits - 1);
  if (Magnitude.isPowerOf2()) {
    Register Bias = buildShift(B, G_LSHR, Sign, Bits - Magnitude.logBase2());
    B.buildSub(Dst, X,
               B.buildAnd(Ty, B.buildAdd(Ty, X, Bias),
                          B.buildConstant(Ty, -Magnitude)));
    return true;
  }

  Register Quotient = buildQuotient(B, X, Sign, Magnitude);
  if (IsRemainder)
    B.buildSub(Dst, X,
               B.buildMul(Ty, Quotient, B.buildConstant(Ty, Magnitude)));
  else if (Divisor->isNegative())
    B.buildNeg(Dst, Quotient);
  else
    B.buildCopy(Dst, Quotient);
  return true;
}
