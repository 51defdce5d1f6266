//===- Expansions.h ---------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Expansions of IR operations that translation to generic instructions cannot
/// express, or that are simplest to lower while types are known.
///
/// An expansion returns the value that replaces the instruction, or null to
/// keep it. What it builds is expanded in turn.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_EXPAND_EXPANSIONS_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_EXPAND_EXPANSIONS_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

namespace llvm {
class GCNSubtarget;
class TargetMachine;

namespace AMDGPU {

class ExpansionBuilder
    : public IRBuilder<ConstantFolder, IRBuilderCallbackInserter> {
public:
  ExpansionBuilder(LLVMContext &Context, const GCNSubtarget &ST,
                   SmallVectorImpl<Instruction *> &Created)
      : IRBuilder(Context, ConstantFolder(),
                  IRBuilderCallbackInserter(
                      [&Created](Instruction *I) { Created.push_back(I); })),
        ST(ST) {}

  /// The integer type with the shape of \p Ty.
  static Type *bitsType(Type *Ty) {
    return Ty->getWithNewType(
        IntegerType::get(Ty->getContext(), Ty->getScalarSizeInBits()));
  }

  Value *toBits(Value *V) { return CreateBitCast(V, bitsType(V->getType())); }

  /// Extends half to float, and leaves other values alone.
  Value *widenHalf(Value *V) {
    Type *Ty = V->getType();
    return Ty->getScalarType()->isHalfTy()
               ? CreateFPExt(V, Ty->getWithNewType(getFloatTy()))
               : V;
  }

  Value *makeStruct(Type *Ty, Value *First, Value *Second) {
    return CreateInsertValue(CreateInsertValue(PoisonValue::get(Ty), First, 0),
                             Second, 1);
  }

  const GCNSubtarget &ST;
};

inline Intrinsic::ID getIntrinsic(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
}

/// The operands that are data: a call's arguments, and not its callee.
inline User::op_range getInputs(Instruction &I) {
  auto *Call = dyn_cast<CallBase>(&I);
  return Call ? Call->args() : I.operands();
}

/// Whether \p Ty is half, float or double, or a vector of one.
inline bool isNativeFloat(const Type *Ty) {
  Ty = Ty->getScalarType();
  return Ty->isHalfTy() || Ty->isFloatTy() || Ty->isDoubleTy();
}

inline bool isSignOperation(const Instruction &I) {
  return I.getOpcode() == Instruction::FNeg ||
         is_contained({Intrinsic::fabs, Intrinsic::copysign}, getIntrinsic(I));
}

enum class BufferAccess { None, Plain, Formatted, Atomic, Scalar };
BufferAccess classifyBufferAccess(Intrinsic::ID ID);

/// The type of what \p I loads or stores, without a status word.
Type *getDataType(const IntrinsicInst &I);

Value *expandBFloat(Instruction &I, ExpansionBuilder &B);
Value *expandConversion(Instruction &I, ExpansionBuilder &B);
Value *expandFloatEnvironment(Instruction &I, ExpansionBuilder &B);
Value *expandInlineAsm(Instruction &I, ExpansionBuilder &B);
Value *expandMath(Instruction &I, ExpansionBuilder &B);
Value *expandMove(Instruction &I, ExpansionBuilder &B);
Value *expandVectorOperation(Instruction &I, ExpansionBuilder &B);

/// "r" means a scalar register, which cannot hold an input of inline assembly
/// that differs by lane. This makes it "v", with any output that is tied to it.
bool moveDivergentAsmInputsToVGPRs(Function &F, const TargetMachine &TM);

/// Converts an integer to \p Ty by its \p Precision leading bits, the last of
/// which stands for all that follow. Rounding the result to at least two fewer
/// bits is the same as rounding the integer.
Value *convertLeadingBits(Value *Int, bool IsSigned, unsigned Precision,
                          Type *Ty, ExpansionBuilder &B);

/// Reports an error if \p I cannot be compiled. SelectionDAG has its own errors
/// for most such cases.
bool diagnoseUnsupported(Instruction &I, const GCNSubtarget &ST,
                         bool ForGlobalISel);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_EXPAND_EXPANSIONS_H
