//===- Resources.cpp ------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Rewrites the operations on address space 8 that the selectors do not know.
/// The address of a descriptor is its base.
//
//===----------------------------------------------------------------------===//

#include "Resources.h"
#include "AMDGPULaneIntrinsics.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::bufferptr;

bool bufferptr::isLaneIntrinsic(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  Intrinsic::ID ID = Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
  return AMDGPU::movesBetweenLanes(ID) || AMDGPU::widensExecution(ID) ||
         ID == Intrinsic::amdgcn_dead || ID == Intrinsic::amdgcn_wave_shuffle;
}

Value *bufferptr::repeatLaneIntrinsic(IRBuilderBase &B, CallInst &Call,
                                      Type *Ty,
                                      function_ref<Value *(Value *)> PieceOf) {
  ValueList Args;
  for (Value *Arg : Call.args())
    Args.push_back(Arg->getType() == Call.getType() ? PieceOf(Arg) : Arg);
  SmallVector<OperandBundleDef> Bundles;
  Call.getOperandBundlesAsDefs(Bundles);
  return B.CreateCall(Intrinsic::getOrInsertDeclaration(
                          Call.getModule(), Call.getIntrinsicID(), Ty),
                      Args, Bundles);
}

ValueList bufferptr::repeatInlineAsm(IRBuilderBase &B, CallInst &Call,
                                     function_ref<ValueList(Value *)> PartsOf) {
  const DataLayout &DL = getLayout(B);
  ValueList Args;
  for (Use &Arg : Call.args()) {
    if (isBufferPointer(Arg->getType()) &&
        Call.getParamElementType(Arg.getOperandNo())) {
      diagnose(Call, "a memory operand of inline assembly cannot be in a "
                     "buffer: pass the pointer in registers");
      return partsFromStorage(
          B, PoisonValue::get(getStorageType(Call.getType(), DL)),
          Call.getType());
    }
    Args.push_back(partsToStorage(B, PartsOf(Arg), Arg->getType()));
  }
  auto *Ty = FunctionType::get(
      getStorageType(Call.getType(), DL),
      map_to_vector(Args, [](Value *Arg) { return Arg->getType(); }),
      /*isVarArg=*/false);
  auto *Old = cast<InlineAsm>(Call.getCalledOperand());
  CallInst *New = B.CreateCall(
      InlineAsm::get(Ty, Old->getAsmString(), Old->getConstraintString(),
                     Old->hasSideEffects(), Old->isAlignStack(),
                     Old->getDialect(), Old->canThrow()),
      Args);
  AttributeList Attributes = Call.getAttributes();
  for (Use &Arg : Call.args())
    if (Arg->getType() != Args[Arg.getOperandNo()]->getType())
      Attributes =
          Attributes.removeParamAttributes(B.getContext(), Arg.getOperandNo());
  New->setAttributes(Attributes.removeAttributesAtIndex(
      B.getContext(), AttributeList::ReturnIndex));
  New->copyMetadata(Call);
  return partsFromStorage(B, New, Call.getType());
}

Value *bufferptr::castAddress(IRBuilderBase &B, const Instruction &Cast,
                              Value *Address) {
  Type *Ty = Cast.getType()->getScalarType();
  unsigned AS = Ty->getPointerAddressSpace();
  if (AS == AMDGPUAS::FLAT_ADDRESS || AMDGPU::isExtendedGlobalAddrSpace(AS))
    return B.CreateIntToPtr(Address, Ty);
  diagnose(Cast, "a buffer is in global memory, so a buffer pointer cannot be "
                 "cast to address space " +
                     Twine(AS) + ": cast it to a flat or a global pointer");
  return PoisonValue::get(Ty);
}

void bufferptr::diagnoseCastToBuffer(const Instruction &Cast) {
  diagnose(Cast,
           "a cast from address space " +
               Twine(Cast.getOperand(0)->getType()->getPointerAddressSpace()) +
               " has no bounds to give a buffer pointer: make one with "
               "llvm.amdgcn.make.buffer.rsrc");
}

namespace {
class ResourceLowering {
  const DescriptorFormat &Format;
  const DataLayout &DL;
  Builder B;

  Value *base(Value *Descriptor) {
    return Format.read(B, Descriptor, Format.Base);
  }
  Value *lowerLane(Instruction &I, function_ref<Value *(Value *)> Lane);
  Value *lowerByLanes(Instruction &I);
  Value *lowerLaneIntrinsic(CallInst &Call);

public:
  ResourceLowering(Function &F, const DescriptorFormat &Format)
      : Format(Format), DL(F.getDataLayout()), B(F) {}
  bool lower(Instruction &I);
};
} // namespace

static Intrinsic::ID getIntrinsic(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
}

Value *ResourceLowering::lowerLane(Instruction &I,
                                   function_ref<Value *(Value *)> Lane) {
  Type *Ty = I.getType()->getScalarType();
  Value *First = Lane(I.getOperand(0));
  switch (I.getOpcode()) {
  case Instruction::GetElementPtr: {
    OffsetTerms Terms = getOffsetTerms(cast<GEPOperator>(I), DL);
    Value *Address = B.CreateAdd(base(First), B.getInt64(Terms.Constant));
    for (auto [Index, Scale] : Terms.ScaledIndices) {
      Value *Wide = B.CreateSExtOrTrunc(Lane(Index), B.getInt64Ty());
      Address = B.CreateAdd(Address, B.CreateMul(Wide, B.getInt64(Scale)));
    }
    return Format.write(B, First, Format.Base, Address);
  }
  case Instruction::ICmp: {
    // At the top of an i64, the base compares right with or without a sign.
    unsigned Shift = 64 - Format.Base.Width;
    Value *Left = B.CreateShl(base(First), Shift);
    Value *Right = B.CreateShl(base(Lane(I.getOperand(1))), Shift);
    return B.CreateICmp(cast<ICmpInst>(I).getPredicate(), Left, Right);
  }
  case Instruction::AddrSpaceCast:
    if (!isDescriptor(Ty))
      return castAddress(B, I, base(First));
    if (!isa<ConstantPointerNull, UndefValue>(First))
      diagnoseCastToBuffer(I);
    return Constant::getNullValue(Ty);
  case Instruction::PtrToAddr:
    return B.CreateTrunc(base(First), Ty);
  case Instruction::PtrToInt:
    return B.CreateZExtOrTrunc(B.CreatePtrToInt(First, B.getInt128Ty()), Ty);
  case Instruction::IntToPtr:
    return B.CreateIntToPtr(B.CreateZExtOrTrunc(First, B.getInt128Ty()), Ty);
  default: { // llvm.ptrmask
    Value *Mask = B.CreateSExt(Lane(I.getOperand(1)), B.getInt64Ty());
    return Format.write(B, First, Format.Base, B.CreateAnd(base(First), Mask));
  }
  }
}

Value *ResourceLowering::lowerByLanes(Instruction &I) {
  auto *Vector = dyn_cast<FixedVectorType>(I.getType());
  Value *Result = PoisonValue::get(I.getType());
  for (unsigned Number : seq(Vector ? Vector->getNumElements() : 1u)) {
    Value *Lane = lowerLane(I, [&](Value *V) { return getLane(B, V, Number); });
    Result = Vector ? B.CreateInsertElement(Result, Lane, Number) : Lane;
  }
  return Result;
}

Value *ResourceLowering::lowerLaneIntrinsic(CallInst &Call) {
  SmallDenseMap<Value *, ValueList> WordsOf;
  for (Value *Arg : Call.args())
    if (Arg->getType() == Call.getType())
      WordsOf[Arg] = toWords(B, Arg);
  ValueList Words;
  for (unsigned Number : seq<unsigned>(DL.getTypeStoreSize(Call.getType()) / 4))
    Words.push_back(repeatLaneIntrinsic(
        B, Call, B.getInt32Ty(), [&](Value *V) { return WordsOf[V][Number]; }));
  return fromWords(B, Words, Call.getType());
}

static bool dereferencesDescriptor(const Instruction &I) {
  if (isa<AnyMemIntrinsic>(I))
    return involves(I, isDescriptor);
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    return isDescriptor(I.getOperand(0)->getType());
  const Value *Pointer = getLoadStorePointerOperand(&I);
  return Pointer && isDescriptor(Pointer->getType());
}

static bool isLoweredByLanes(const Instruction &I) {
  if (isa<PtrToIntInst>(I))
    return I.getType()->getScalarSizeInBits() != 128;
  if (isa<IntToPtrInst>(I))
    return I.getOperand(0)->getType()->getScalarSizeInBits() != 128;
  return isa<GetElementPtrInst, ICmpInst, AddrSpaceCastInst, PtrToAddrInst>(
             I) ||
         getIntrinsic(I) == Intrinsic::ptrmask;
}

bool ResourceLowering::lower(Instruction &I) {
  B.SetInsertPoint(&I);
  auto *Call = dyn_cast<CallInst>(&I);
  Value *Result = nullptr;
  if (dereferencesDescriptor(I)) {
    diagnose(I, "a buffer descriptor (address space 8) cannot be dereferenced: "
                "cast it to address space 7 first");
    if (!I.use_empty())
      Result = PoisonValue::get(I.getType());
  } else if (isLoweredByLanes(I)) {
    Result = lowerByLanes(I);
  } else if (isLaneIntrinsic(I) && !I.getType()->isAggregateType()) {
    Result = lowerLaneIntrinsic(*Call);
  } else if (Call && Call->isInlineAsm()) {
    Result =
        repeatInlineAsm(B, *Call, [](Value *V) { return ValueList{V}; })[0];
  } else {
    return false;
  }
  if (!I.getType()->isVoidTy() && Result)
    I.replaceAllUsesWith(Result);
  I.eraseFromParent();
  return true;
}

bool bufferptr::lowerResourceOperations(Function &F,
                                        const DescriptorFormat &Format) {
  ResourceLowering Lowering(F, Format);
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (involves(I, isDescriptor))
      Changed |= Lowering.lower(I);
  return Changed;
}
