//===- Moves.cpp ----------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Intrinsics that only move bits, on types that selection has no pattern for.
//
//===----------------------------------------------------------------------===//

#include "AMDGPULaneIntrinsics.h"
#include "Expansions.h"
#include "GCNSubtarget.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::AMDGPU;

BufferAccess AMDGPU::classifyBufferAccess(Intrinsic::ID ID) {
  if (ID == Intrinsic::amdgcn_s_buffer_load)
    return BufferAccess::Scalar;
  StringRef Name = Intrinsic::getBaseName(ID);
  if (!Name.consume_front("llvm.amdgcn.") ||
      !(Name.consume_front("raw.") || Name.consume_front("struct.")))
    return BufferAccess::None;
  if (Name.contains("tbuffer.") || Name.ends_with(".format"))
    return BufferAccess::Formatted;
  if (Name.contains("buffer.atomic."))
    return BufferAccess::Atomic;
  return Name.ends_with(".lds") ? BufferAccess::None : BufferAccess::Plain;
}

Type *AMDGPU::getDataType(const IntrinsicInst &I) {
  Type *Ty = I.getType();
  if (Ty->isStructTy())
    return Ty->getStructElementType(0);
  return Ty->isVoidTy() && !I.arg_empty() ? I.getArgOperand(0)->getType() : Ty;
}

/// Keeps the low bits of \p V, and adds zeros as needed.
static Value *castBits(Value *V, Type *Ty, const DataLayout &DL,
                       ExpansionBuilder &B) {
  auto Whole = [&](Type *Of) { return B.getIntNTy(DL.getTypeSizeInBits(Of)); };
  auto WithoutPointers = [&](Type *Of) {
    return Of->isPtrOrPtrVectorTy() ? DL.getIntPtrType(Of) : Of;
  };
  V = B.CreateBitOrPointerCast(V, WithoutPointers(V->getType()));
  if (Whole(V->getType()) != Whole(Ty))
    V = B.CreateZExtOrTrunc(B.CreateBitCast(V, Whole(V->getType())), Whole(Ty));
  return B.CreateBitOrPointerCast(B.CreateBitCast(V, WithoutPointers(Ty)), Ty);
}

static Value *accessBufferByWords(IntrinsicInst &I, bool IsScalar,
                                  ExpansionBuilder &B) {
  const DataLayout &DL = I.getDataLayout();
  Type *Ty = getDataType(I);
  unsigned Bits = DL.getTypeSizeInBits(Ty);
  unsigned Words = divideCeil(Bits, 32);
  if (IsScalar && Words > 4)
    Words = PowerOf2Ceil(Words);
  Type *NewTy = B.getIntNTy(std::clamp(Bits, 8u, 32u));
  if (Words > 1)
    NewTy = FixedVectorType::get(NewTy, Words);

  if ((!Ty->isPtrOrPtrVectorTy() && B.bitsType(Ty) == NewTy) ||
      I.getType()->isStructTy())
    return nullptr;

  SmallVector<Value *, 6> Arguments(I.args());
  bool IsStore = I.getType()->isVoidTy();
  if (IsStore)
    Arguments[0] = castBits(Arguments[0], NewTy, DL, B);
  CallInst *New = B.CreateIntrinsic(IsStore ? I.getType() : NewTy,
                                    I.getIntrinsicID(), Arguments);
  New->copyMetadata(I);
  New->setMetadata(LLVMContext::MD_range, nullptr);
  return IsStore ? New : castBits(New, Ty, DL, B);
}

/// Moves a value between lanes one word at a time.
static Value *moveByWords(IntrinsicInst &I, ExpansionBuilder &B) {
  const DataLayout &DL = I.getDataLayout();
  Type *Ty = I.getType();
  if (Ty->isAggregateType())
    return nullptr;
  unsigned Bits = DL.getTypeSizeInBits(Ty);
  unsigned ElementBits = DL.getTypeSizeInBits(Ty->getScalarType());
  if (Bits % 32 == 0 && Bits <= 256 &&
      is_contained({16u, 32u, 64u}, ElementBits))
    return nullptr;

  auto *WordsTy = FixedVectorType::get(B.getInt32Ty(), divideCeil(Bits, 32));
  SmallVector<Value *, 6> Whole;
  for (Value *Argument : I.args())
    Whole.push_back(Argument->getType() == Ty &&
                            !I.paramHasAttr(Whole.size(), Attribute::ImmArg)
                        ? castBits(Argument, WordsTy, DL, B)
                        : Argument);
  Function *Callee = Intrinsic::getOrInsertDeclaration(
      I.getModule(), I.getIntrinsicID(), B.getInt32Ty());

  Value *Result = PoisonValue::get(WordsTy);
  for (unsigned Word : seq(WordsTy->getNumElements())) {
    SmallVector<Value *, 6> Arguments(Whole);
    for (Value *&Argument : Arguments)
      if (Argument->getType() == WordsTy)
        Argument = B.CreateExtractElement(Argument, Word);
    Result =
        B.CreateInsertElement(Result, B.CreateCall(Callee, Arguments), Word);
  }
  return castBits(Result, Ty, DL, B);
}

/// Nothing after translation reads convergence tokens.
static Value *dropConvergenceToken(CallBase &Call, ExpansionBuilder &B) {
  if (isa<ConvergenceControlInst>(Call))
    return ConstantTokenNone::get(Call.getContext());
  CallBase *New =
      CallBase::removeOperandBundle(&Call, LLVMContext::OB_convergencectrl);
  New->copyMetadata(Call);
  return B.Insert(New);
}

Value *AMDGPU::expandMove(Instruction &I, ExpansionBuilder &B) {
  if (auto *Call = dyn_cast<CallBase>(&I))
    if (isa<ConvergenceControlInst>(Call) ||
        Call->getOperandBundle(LLVMContext::OB_convergencectrl))
      return dropConvergenceToken(*Call, B);

  Intrinsic::ID ID = getIntrinsic(I);
  bool IsHalf =
      I.getType()->getScalarSizeInBits() == 16 && !I.getType()->isVectorTy();
  if ((movesBetweenLanes(ID) && !IsHalf) || widensExecution(ID))
    return moveByWords(cast<IntrinsicInst>(I), B);

  switch (ID) {
  case Intrinsic::not_intrinsic:
    return nullptr;
  case Intrinsic::amdgcn_make_buffer_rsrc: {
    // A descriptor holds a 64-bit address.
    SmallVector<Value *, 4> Arguments(getInputs(I));
    if (I.getDataLayout().getTypeSizeInBits(Arguments[0]->getType()) != 32)
      return nullptr;
    Arguments[0] = B.CreateAddrSpaceCast(Arguments[0], B.getPtrTy());
    return B.CreateIntrinsic(I.getType(), ID, Arguments);
  }
  case Intrinsic::readsteadycounter:
    // The language reference asks for zero if there is no such counter.
    return B.ST.hasSMemRealTime() ||
                   B.ST.getGeneration() >= AMDGPUSubtarget::GFX11
               ? nullptr
               : B.getInt64(0);
  default:
    BufferAccess Access = classifyBufferAccess(ID);
    if (Access != BufferAccess::Plain && Access != BufferAccess::Scalar)
      return nullptr;
    return accessBufferByWords(cast<IntrinsicInst>(I),
                               Access == BufferAccess::Scalar, B);
  }
}
