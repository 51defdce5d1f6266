//===- FloatEnvironment.cpp -----------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The mode register, and constrained operations. Exceptions are not modelled:
/// the hardware raises none unless a debugger asks.
//
//===----------------------------------------------------------------------===//

#include "Expansions.h"
#include "GCNSubtarget.h"
#include "SIModeRegisterDefaults.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::AMDGPU;

static constexpr unsigned RoundingBits = 4;

static Value *getModeField(unsigned Width, ExpansionBuilder &B) {
  return B.getInt32(Hwreg::HwregEncoding::encode(Hwreg::ID_MODE, 0, Width));
}

static Value *readMode(unsigned Width, ExpansionBuilder &B) {
  return B.CreateIntrinsic(Intrinsic::amdgcn_s_getreg, getModeField(Width, B));
}

static Value *writeMode(unsigned Width, Value *Mode, ExpansionBuilder &B) {
  if (!isa<Constant>(Mode))
    Mode = B.CreateUnaryIntrinsic(Intrinsic::amdgcn_readfirstlane, Mode);
  return B.CreateIntrinsic(Intrinsic::amdgcn_s_setreg,
                           {getModeField(Width, B), Mode});
}

static Value *getNibble(uint64_t Table, Value *Index, ExpansionBuilder &B) {
  Value *Offset = B.CreateZExt(B.CreateShl(Index, 2), B.getInt64Ty());
  Value *Rest = B.CreateLShr(B.getInt64(Table), Offset);
  return B.CreateAnd(B.CreateTrunc(Rest, B.getInt32Ty()), 15);
}

// The tables leave out the numbers between the standard modes and the target's.
static Value *getRounding(ExpansionBuilder &B) {
  Value *Gap = B.getInt32(ExtendedFltRoundOffset);
  Value *Mode =
      getNibble(FltRoundConversionTable, readMode(RoundingBits, B), B);
  Value *IsStandard = B.CreateICmpULT(Mode, Gap);
  return B.CreateSelect(IsStandard, Mode, B.CreateAdd(Mode, Gap));
}

static Value *setRounding(Value *Mode, ExpansionBuilder &B) {
  Value *Index = B.CreateBinaryIntrinsic(
      Intrinsic::umin, Mode,
      B.CreateSub(Mode, B.getInt32(ExtendedFltRoundOffset)));
  Index = B.CreateBinaryIntrinsic(Intrinsic::umin, Index, B.getInt32(15));
  return writeMode(RoundingBits,
                   getNibble(FltRoundToHWConversionTable, Index, B), B);
}

/// The bits of the mode register that concern floats.
static uint32_t getFloatModeMask(const GCNSubtarget &ST) {
  constexpr uint32_t Controls = 0x3ff, Exceptions = 0x7f << 12;
  bool HasOverflowClamp = ST.getGeneration() >= AMDGPUSubtarget::GFX9;
  return Controls | Exceptions | HasOverflowClamp << 23;
}

/// Hides \p V from optimisation, and orders it among the changes of mode.
static Value *pin(Value *V, ExpansionBuilder &B) {
  Type *Ty = V->getType();
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty)) {
    for (unsigned I : seq(Vector->getNumElements()))
      V = B.CreateInsertElement(V, pin(B.CreateExtractElement(V, I), B), I);
    return V;
  }
  Type *RegisterTy = B.getIntNTy(alignTo(Ty->getScalarSizeInBits(), 32));
  if (RegisterTy->getIntegerBitWidth() > 64)
    return V;
  auto *Barrier =
      InlineAsm::get(FunctionType::get(RegisterTy, RegisterTy, false), "",
                     "=v,0", /*hasSideEffects=*/true);
  Value *Bits = B.CreateCall(Barrier, B.CreateZExt(B.toBits(V), RegisterTy));
  return B.CreateBitCast(B.CreateTrunc(Bits, B.bitsType(Ty)), Ty);
}

static Value *buildUnconstrained(ConstrainedFPIntrinsic &I,
                                 ArrayRef<Value *> Inputs,
                                 ExpansionBuilder &B) {
  if (auto *Compare = dyn_cast<ConstrainedFPCmpIntrinsic>(&I))
    return B.CreateFCmp(Compare->getPredicate(), Inputs[0], Inputs[1]);
  auto Build = [&](unsigned Opcode) {
    return Instruction::isCast(Opcode)
               ? B.CreateCast(Instruction::CastOps(Opcode), Inputs[0],
                              I.getType())
               : B.CreateNAryOp(Opcode, Inputs);
  };
  switch (I.getIntrinsicID()) {
#define INSTRUCTION(Name, Arity, Rounds, ID)                                   \
  case Intrinsic::ID:                                                          \
    return Build(Instruction::Name);
#define FUNCTION(Name, Arity, Rounds, ID)                                      \
  case Intrinsic::ID:                                                          \
    return B.CreateIntrinsic(I.getType(), Intrinsic::Name, Inputs);
#include "llvm/IR/ConstrainedOps.def"
  default:
    llvm_unreachable("not a constrained operation");
  }
}

static bool hasStrictOpcode(const ConstrainedFPIntrinsic &I) {
  return !I.getType()->getScalarType()->isBFloatTy() &&
         is_contained({Intrinsic::experimental_constrained_fadd,
                       Intrinsic::experimental_constrained_fsub,
                       Intrinsic::experimental_constrained_fmul,
                       Intrinsic::experimental_constrained_fma,
                       Intrinsic::experimental_constrained_fmuladd,
                       Intrinsic::experimental_constrained_ldexp},
                      I.getIntrinsicID());
}

static Value *expandConstrained(ConstrainedFPIntrinsic &I,
                                ExpansionBuilder &B) {
  if (I.getIntrinsicID() == Intrinsic::experimental_constrained_fmuladd &&
      hasStrictOpcode(I))
    return B.CreateIntrinsic(I.getType(),
                             Intrinsic::experimental_constrained_fma,
                             SmallVector<Value *, 5>(I.args()));
  if (hasStrictOpcode(I))
    return nullptr;

  SmallVector<Value *, 3> Inputs(I.arg_begin(),
                                 I.arg_begin() + I.getNonMetadataArgCount());
  if (I.getRoundingMode().value_or(RoundingMode::NearestTiesToEven) ==
      RoundingMode::NearestTiesToEven)
    return buildUnconstrained(I, Inputs, B);
  Inputs[0] = pin(Inputs[0], B);
  return pin(buildUnconstrained(I, Inputs, B), B);
}

Value *AMDGPU::expandFloatEnvironment(Instruction &I, ExpansionBuilder &B) {
  if (auto *Constrained = dyn_cast<ConstrainedFPIntrinsic>(&I))
    return expandConstrained(*Constrained, B);

  uint32_t Mask = getFloatModeMask(B.ST);
  unsigned Width = bit_width(Mask);
  switch (getIntrinsic(I)) {
  case Intrinsic::get_rounding:
    return getRounding(B);
  case Intrinsic::set_rounding:
    return setRounding(I.getOperand(0), B);
  case Intrinsic::get_fpmode:
    return B.CreateZExtOrTrunc(B.CreateAnd(readMode(Width, B), Mask),
                               I.getType());
  case Intrinsic::set_fpmode: {
    Value *Others = B.CreateAnd(readMode(Width, B), ~Mask);
    Value *Mode = B.CreateZExtOrTrunc(I.getOperand(0), B.getInt32Ty());
    return writeMode(Width, B.CreateOr(B.CreateAnd(Mode, Mask), Others), B);
  }
  default:
    return nullptr;
  }
}
