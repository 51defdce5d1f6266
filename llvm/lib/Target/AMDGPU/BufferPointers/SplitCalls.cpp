//===- SplitCalls.cpp -----------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The parts of arguments, results, calls and intrinsics.
//
//===----------------------------------------------------------------------===//

#include "Resources.h"
#include "Signatures.h"
#include "Splitter.h"
#include "Utils/AMDGPUBaseInfo.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::bufferptr;

/// \p V in its register type.
Value *Splitter::pack(Value *V) {
  ValueList Parts = parts(V);
  Type *Ty = getRegisterType(V->getType(), DL);
  if (Ty == V->getType())
    return V;
  // A musttail call's result has to be returned as it is.
  if (auto *Call = dyn_cast<CallInst>(V); Call && Call->isMustTailCall())
    return cast<ExtractValueInst>(Parts[0])->getAggregateOperand();
  Value *Packed = PoisonValue::get(Ty);
  for (auto [Number, Member] : enumerate(Parts))
    Packed = B.CreateInsertValue(Packed, Member, Number);
  return Packed;
}

ValueList Splitter::unpack(Value *Packed, Type *Ty) {
  if (!holdsFatPointer(Ty))
    return {Packed};
  ValueList Parts;
  for (unsigned Number : seq(Packed->getType()->getStructNumElements()))
    Parts.push_back(B.CreateExtractValue(Packed, Number));
  return Parts;
}

void Splitter::splitArguments(Function &Lowered) {
  B.SetInsertPointPastAllocas(&F);
  for (auto [Old, New] : zip_equal(F.args(), Lowered.args())) {
    if (!holdsFatPointer(Old.getType()))
      continue;
    ValueList Parts = AMDGPU::isKernel(F)
                          ? partsFromStorage(B, &New, Old.getType())
                          : unpack(&New, Old.getType());
    PartsOf[&Old].assign(Parts.begin(), Parts.end());
  }
}

void Splitter::visitReturnInst(ReturnInst &I) {
  I.setOperand(0, pack(I.getReturnValue()));
}

void Splitter::visitCallInst(CallInst &I) {
  if (I.isInlineAsm())
    return define(I, repeatInlineAsm(B, I, [&](Value *V) { return parts(V); }));
  if (I.getIntrinsicID())
    return splitIntrinsic(I);

  // The variable arguments are lowered as if they were declared.
  ValueList Args = map_to_vector(I.args(), [&](Value *V) { return pack(V); });
  auto Types = map_to_vector(I.args(), [](Value *V) { return V->getType(); });
  Signature Lowered =
      lowerSignature(FunctionType::get(I.getType(), Types, /*isVarArg=*/false),
                     I.getAttributes(), CallingConv::C, DL);
  FunctionType *Old = I.getFunctionType();
  auto *Ty = FunctionType::get(
      Lowered.Ty->getReturnType(),
      Lowered.Ty->params().take_front(Old->getNumParams()), Old->isVarArg());

  SmallVector<OperandBundleDef> Bundles;
  I.getOperandBundlesAsDefs(Bundles);
  for (const OperandBundleDef &Bundle : Bundles)
    if (any_of(Bundle.inputs(),
               [](Value *V) { return holdsFatPointer(V->getType()); }))
      return reject(I, "an operand bundle cannot hold a buffer pointer");

  CallInst *Call = B.CreateCall(Ty, I.getCalledOperand(), Args, Bundles);
  Call->setAttributes(Lowered.Attributes);
  Call->setCallingConv(I.getCallingConv());
  Call->setTailCallKind(I.getTailCallKind());
  Call->copyMetadata(I);
  if (isa<FPMathOperator>(Call))
    Call->copyFastMathFlags(&I);
  define(I, unpack(Call, I.getType()));
}

void Splitter::splitMakeDescriptor(CallInst &I) {
  ValueList Args(I.args());
  Value *&Base = Args[MakeBase];
  if (isFatPointer(Base->getType()))
    Base = B.CreateIntToPtr(Format.address(B, pointer(Base)),
                            B.getPtrTy(AMDGPUAS::GLOBAL_ADDRESS));
  ValueList Parts = parts(Constant::getNullValue(I.getType()));
  Parts[0] = B.CreateIntrinsic(Parts[0]->getType(), I.getIntrinsicID(), Args);
  define(I, Parts);
}

void Splitter::splitLoadToLDS(CallInst &I) {
  FatPointer P = pointer(I.getArgOperand(0));
  Value *Dest = I.getArgOperand(1), *Size = I.getArgOperand(2);
  Value *Immediate = I.getArgOperand(3), *Policy = I.getArgOperand(4);
  ValueList Args{P.Descriptor, Dest, Size};
  if (P.Index)
    Args.push_back(P.Index);
  Args.append({P.Offset, /*soffset=*/B.getInt32(0), Immediate, Policy});
  B.CreateIntrinsic(P.Index ? Intrinsic::amdgcn_struct_ptr_buffer_load_lds
                            : Intrinsic::amdgcn_raw_ptr_buffer_load_lds,
                    Args)
      ->copyMetadata(I);
  define(I, {});
}

/// \p Ty with an i32 for each pointer.
static Type *getNumbersType(Type *Ty) {
  if (auto *Struct = dyn_cast<StructType>(Ty))
    return StructType::get(Ty->getContext(),
                           map_to_vector(Struct->elements(), getNumbersType));
  return Ty->getWithNewType(Type::getInt32Ty(Ty->getContext()));
}

void Splitter::splitIntrinsic(CallInst &I) {
  if (isLaneIntrinsic(I)) {
    ValueList Parts;
    for (Part P : getParts(I.getType(), DL))
      Parts.push_back(repeatLaneIntrinsic(
          B, I, P.Ty, [&](Value *V) { return parts(V)[Parts.size()]; }));
    return define(I, Parts);
  }

  switch (Intrinsic::ID ID = I.getIntrinsicID()) {
  case Intrinsic::amdgcn_make_buffer_rsrc:
    return splitMakeDescriptor(I);
  case Intrinsic::amdgcn_load_to_lds:
    return splitLoadToLDS(I);
  case Intrinsic::ptrmask: {
    SmallVector<FatPointer> Lanes = lanes(I.getArgOperand(0));
    return defineLanes(I, [&](unsigned Lane) {
      FatPointer P = Lanes[Lane];
      P.Offset = B.CreateAnd(P.Offset, getLane(B, I.getArgOperand(1), Lane));
      return P.parts();
    });
  }
  case Intrinsic::launder_invariant_group:
  case Intrinsic::ptr_annotation:
  case Intrinsic::strip_invariant_group:
    return define(I, parts(I.getArgOperand(0)));
  // Hints, which nothing after this pass could use.
  case Intrinsic::amdgcn_s_prefetch_data:
  case Intrinsic::assume:
  case Intrinsic::invariant_end:
  case Intrinsic::prefetch:
  case Intrinsic::var_annotation:
    return define(I, {});
  case Intrinsic::invariant_start:
  case Intrinsic::is_constant:
    return define(I, Constant::getNullValue(I.getType()));
  case Intrinsic::fake_use:
    for (Value *Arg : I.args())
      for (Value *V : parts(Arg))
        B.CreateIntrinsic(ID, V);
    return define(I, {});
  case Intrinsic::vector_reverse:
    return permute(I, [&](ArrayRef<Value *> Operands) {
      return B.CreateVectorReverse(Operands[0]);
    });
  case Intrinsic::experimental_vector_compress:
  case Intrinsic::vector_deinterleave2:
  case Intrinsic::vector_deinterleave3:
  case Intrinsic::vector_deinterleave4:
  case Intrinsic::vector_extract:
  case Intrinsic::vector_insert:
  case Intrinsic::vector_interleave2:
  case Intrinsic::vector_interleave3:
  case Intrinsic::vector_interleave4:
  case Intrinsic::vector_splice_left:
  case Intrinsic::vector_splice_right:
    return permute(I, [&](ArrayRef<Value *> Operands) {
      CallInst *Call = B.CreateIntrinsic(getNumbersType(I.getType()), ID,
                                         Operands.take_front(I.arg_size()));
      Value *Folded = simplifyInstruction(Call, DL);
      return Folded ? Folded : Call;
    });
  default:
    return reject(I, Intrinsic::getBaseName(ID) +
                         " is not supported on buffer pointers");
  }
}
