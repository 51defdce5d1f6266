//===- Signatures.cpp -----------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Parameters, results and the initialisers of globals.
//
//===----------------------------------------------------------------------===//

#include "Signatures.h"
#include "Utils/AMDGPUBaseInfo.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/ModRef.h"

using namespace llvm;
using namespace llvm::bufferptr;

bool bufferptr::hasFatSignature(const FunctionType *Ty) {
  return any_of(Ty->subtypes(), holdsFatPointer);
}

static AttributeSet keepApplicable(AttributeSet Attributes, Type *Ty) {
  AttributeMask Dropped = AttributeFuncs::typeIncompatible(Ty, Attributes);
  Dropped.addAttribute(Attribute::Returned);
  return Attributes.removeAttributes(Ty->getContext(), Dropped);
}

Signature bufferptr::lowerSignature(FunctionType *Ty, AttributeList Attributes,
                                    CallingConv::ID CC, const DataLayout &DL) {
  LLVMContext &Context = Ty->getContext();
  SmallVector<Type *> Params;
  SmallVector<AttributeSet> ParamAttributes;
  for (auto [Number, Old] : enumerate(Ty->params())) {
    AttributeSet Set = Attributes.getParamAttrs(Number);
    Type *New = Old;
    if (holdsFatPointer(Old)) {
      if (Set.hasAttribute(Attribute::ByVal))
        New = DL.getAllocaPtrType(Context);
      else
        New = AMDGPU::isKernel(CC) ? getStorageType(Old, DL)
                                   : getRegisterType(Old, DL);
      Set = keepApplicable(Set, New);
    }
    Params.push_back(New);
    ParamAttributes.push_back(Set);
  }
  Type *Result = getRegisterType(Ty->getReturnType(), DL);

  // What was reached through a pointer argument is now reached otherwise.
  AttributeSet FnAttributes = Attributes.getFnAttrs();
  if (FnAttributes.hasAttribute(Attribute::Memory)) {
    MemoryEffects Effects = FnAttributes.getMemoryEffects();
    Effects |= MemoryEffects(Effects.getModRef(IRMemLocation::ArgMem));
    FnAttributes = FnAttributes.addAttributes(
        Context, AttributeSet::get(Context, Attribute::getWithMemoryEffects(
                                                Context, Effects)));
  }
  return {FunctionType::get(Result, Params, Ty->isVarArg()),
          AttributeList::get(Context, FnAttributes,
                             keepApplicable(Attributes.getRetAttrs(), Result),
                             ParamAttributes)};
}

Function *bufferptr::declareLowered(Function &Old) {
  Signature Lowered = lowerSignature(Old.getFunctionType(), Old.getAttributes(),
                                     Old.getCallingConv(), Old.getDataLayout());
  Function *New =
      Function::Create(Lowered.Ty, Old.getLinkage(), Old.getAddressSpace());
  Old.getParent()->getFunctionList().insert(Old.getIterator(), New);
  New->copyAttributesFrom(&Old);
  New->setAttributes(Lowered.Attributes);
  New->setComdat(Old.getComdat());
  New->copyMetadata(&Old, 0);
  return New;
}

void bufferptr::retypeByValParameters(Function &F) {
  Type *Private = F.getDataLayout().getAllocaPtrType(F.getContext());
  SmallVector<Value *> Pending;
  for (Argument &Arg : F.args())
    if (Arg.hasByValAttr() && isFatPointer(Arg.getType()))
      Pending.push_back(&Arg);
  while (!Pending.empty()) {
    Value *Pointer = Pending.pop_back_val();
    for (Use &U : make_early_inc_range(Pointer->uses())) {
      auto *I = cast<Instruction>(U.getUser());
      if (isa<GetElementPtrInst>(I) && I->getType()->isPointerTy()) {
        Pending.push_back(I);
      } else if (!isa<LoadInst>(I) &&
                 !(isa<StoreInst>(I) &&
                   U.getOperandNo() == StoreInst::getPointerOperandIndex())) {
        diagnose(*I, "a byval argument is on the stack, so its address is not "
                     "a buffer pointer: declare it in address space 5");
        U.set(PoisonValue::get(U->getType()));
      }
    }
    Pointer->mutateType(Private);
  }
}

void bufferptr::replaceFunction(Function &Old, Function &New) {
  New.splice(New.begin(), &Old);
  for (auto [OldArg, NewArg] : zip(Old.args(), New.args())) {
    NewArg.takeName(&OldArg);
    if (OldArg.getType() == NewArg.getType())
      OldArg.replaceAllUsesWith(&NewArg);
  }
  New.takeName(&Old);
  Old.replaceAllUsesWith(&New);
  Old.eraseFromParent();
}

/// The bits of a constant buffer pointer, unless they need a relocation.
static std::optional<APInt> evaluate(const Constant *C, const DataLayout &DL) {
  unsigned Width = DL.getTypeSizeInBits(C->getType());
  if (isa<UndefValue>(C) || C->isNullValue())
    return APInt::getZero(Width);
  if (const auto *Integer = dyn_cast<ConstantInt>(C))
    return Integer->getValue();
  const auto *Expr = dyn_cast<ConstantExpr>(C);
  std::optional<APInt> Bits =
      Expr ? evaluate(Expr->getOperand(0), DL) : std::nullopt;
  if (!Bits)
    return std::nullopt;

  if (const auto *GEP = dyn_cast<GEPOperator>(Expr)) {
    APInt Offset(DL.getIndexTypeSizeInBits(C->getType()), 0);
    if (!GEP->accumulateConstantOffset(DL, Offset))
      return std::nullopt;
    Bits->insertBits(Bits->trunc(Offset.getBitWidth()) + Offset, 0);
    return Bits;
  }
  if (Expr->getOpcode() == Instruction::IntToPtr)
    return Bits->zextOrTrunc(Width);
  if (Expr->getOpcode() != Instruction::AddrSpaceCast)
    return std::nullopt;
  if (Bits->isZero())
    return APInt::getZero(Width);

  // Only the casts that add parts are left: 8 to 7, 8 to 9 and 7 to 9.
  Type *From = Expr->getOperand(0)->getType();
  unsigned Old = Bits->getBitWidth();
  if (!isBufferPointer(From) || Old > Width)
    return std::nullopt;
  APInt Result = Bits->lshr(Old - 128).zext(Width) << (Width - 128);
  if (isFatPointer(From))
    Result.insertBits(Bits->trunc(32), 0);
  return Result;
}

/// \p C in its storage type, or null.
static Constant *toStorage(Constant *C, const DataLayout &DL) {
  Type *Ty = C->getType();
  Type *Storage = getStorageType(Ty, DL);
  if (Storage == Ty)
    return C;
  if (isa<UndefValue>(C))
    return isa<PoisonValue>(C) ? PoisonValue::get(Storage)
                               : UndefValue::get(Storage);
  if (C->isNullValue())
    return Constant::getNullValue(Storage);

  SmallVector<Constant *> Elements;
  if (Ty->isAggregateType()) {
    for (Value *Member : C->operands())
      if (!Elements.emplace_back(toStorage(cast<Constant>(Member), DL)))
        return nullptr;
    if (auto *Struct = dyn_cast<StructType>(Storage))
      return ConstantStruct::get(Struct, Elements);
    return ConstantArray::get(cast<ArrayType>(Storage), Elements);
  }
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  for (unsigned Lane : seq(Vector ? Vector->getNumElements() : 1u)) {
    Constant *Pointer = Vector ? C->getAggregateElement(Lane) : C;
    std::optional<APInt> Bits = Pointer ? evaluate(Pointer, DL) : std::nullopt;
    if (!Bits)
      return nullptr;
    for (unsigned Low = 0; Low < Bits->getBitWidth(); Low += 32)
      Elements.push_back(
          ConstantInt::get(C->getContext(), Bits->extractBits(32, Low)));
  }
  return ConstantVector::get(Elements);
}

bool bufferptr::lowerGlobals(Module &M) {
  const DataLayout &DL = M.getDataLayout();
  bool Changed = false;
  for (GlobalVariable &GV : make_early_inc_range(M.globals())) {
    auto Report = [&](const char *Problem) {
      M.getContext().emitError("global variable '" + GV.getName() + "' " +
                               Problem);
    };
    if (isFatPointer(GV.getType())) {
      Report("cannot be in a buffer address space: put it in address space 1, "
             "and make a buffer pointer to it with "
             "llvm.amdgcn.make.buffer.rsrc");
      GV.replaceAllUsesWith(PoisonValue::get(GV.getType()));
      GV.eraseFromParent();
      Changed = true;
    } else if (GV.hasInitializer() &&
               holds(GV.getValueType(), isBufferPointer)) {
      Constant *Stored = toStorage(GV.getInitializer(), DL);
      if (!Stored) {
        Report("is initialised with a buffer pointer that has no constant "
               "descriptor: make it at run time with "
               "llvm.amdgcn.make.buffer.rsrc");
        Stored = PoisonValue::get(getStorageType(GV.getValueType(), DL));
      }
      GV.replaceInitializer(Stored);
      Changed = true;
    }
  }
  return Changed;
}
