//===- Lower.cpp ----------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The pass that lowers buffer pointers. For each function that has any:
///
///  1. Transfers become loads and stores (Transfers.h).
///  2. Each value that holds fat pointers becomes a list of parts (Splitter.h).
///  3. Accesses are merged (Merging.h) and become intrinsics (Accesses.h).
///  4. The body moves to a function with the new signature (Signatures.h).
///  5. What the selectors cannot do to descriptors is rewritten (Resources.h).
///
/// No type changes in memory: allocas and getelementptrs go on naming fat
/// pointers, so every offset and stride stays what the data layout says.
//
//===----------------------------------------------------------------------===//

#include "Accesses.h"
#include "FunctionAnalyses.h"
#include "GCNSubtarget.h"
#include "Resources.h"
#include "Signatures.h"
#include "Splitter.h"
#include "Transfers.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Pass.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::bufferptr;

namespace {
/// Finds the functions with buffer pointers, and the constant expressions on
/// them, in one sweep.
class Survey {
  DenseMap<Constant *, bool> Visited;

  bool visit(Value *V);

public:
  SmallVector<Function *> Functions;
  SmallVector<Constant *> Expressions;

  explicit Survey(Module &M);
};
} // namespace

bool Survey::visit(Value *V) {
  bool Found = holds(V->getType(), isBufferPointer);
  if (!isa<ConstantExpr, ConstantAggregate>(V))
    return Found;
  auto *C = cast<Constant>(V);
  if (auto Known = Visited.find(C); Known != Visited.end())
    return Known->second;
  for (Value *Operand : C->operands())
    Found |= visit(Operand);
  if (isa<ConstantExpr>(C) && involves(*C, isBufferPointer))
    Expressions.push_back(C);
  return Visited[C] = Found;
}

Survey::Survey(Module &M) {
  for (Function &F : M) {
    bool Found = hasFatSignature(F.getFunctionType());
    for (Instruction &I : instructions(F)) {
      Found |= holds(I.getType(), isBufferPointer);
      for (Value *Operand : I.operands())
        if (!isa<Instruction>(Operand))
          Found |= visit(Operand);
    }
    if (Found)
      Functions.push_back(&F);
  }
}

/// A `byval` argument that is in a buffer is first copied to the stack.
static void copyByValArguments(CallInst &Call,
                               SmallVectorImpl<AnyMemIntrinsic *> &Transfers) {
  const DataLayout &DL = Call.getDataLayout();
  SmallVector<Type *> Params(Call.getFunctionType()->params());
  for (Use &Arg : Call.args()) {
    unsigned Number = Arg.getOperandNo();
    if (!isFatPointer(Arg->getType()) || !Call.isByValArgument(Number))
      continue;
    Type *Ty = Call.getParamByValType(Number);
    IRBuilder<> B(Call.getContext());
    B.SetInsertPointPastAllocas(Call.getFunction());
    AllocaInst *Copy = B.CreateAlloca(Ty);
    MaybeAlign Alignment = Call.getParamAlign(Number);
    Copy->setAlignment(std::max(Copy->getAlign(), Alignment.valueOrOne()));
    B.SetInsertPoint(&Call);
    Transfers.push_back(cast<AnyMemIntrinsic>(B.CreateMemCpy(
        Copy, Copy->getAlign(), Arg, Alignment.value_or(DL.getABITypeAlign(Ty)),
        DL.getTypeAllocSize(Ty))));
    Arg.set(Copy);
    Call.setTailCall(false);
    if (Number < Params.size())
      Params[Number] = Copy->getType();
  }
  Call.mutateFunctionType(FunctionType::get(
      Call.getType(), Params, Call.getFunctionType()->isVarArg()));
}

/// Leaves only what the splitter takes: reachable blocks, and no transfers or
/// invokes on fat pointers.
static SmallVector<RangeCheck> expandCalls(Function &F,
                                           const GCNSubtarget &ST) {
  // Nothing unwinds on this target.
  for (BasicBlock &Block : F)
    if (auto *Invoke = dyn_cast<InvokeInst>(Block.getTerminator());
        Invoke && involves(*Invoke, isFatPointer))
      changeToCall(Invoke);
  EliminateUnreachableBlocks(F);

  SmallVector<AnyMemIntrinsic *> Transfers;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call || !involves(I, isFatPointer))
      continue;
    if (auto *Transfer = dyn_cast<AnyMemIntrinsic>(Call))
      Transfers.push_back(Transfer);
    else
      copyByValArguments(*Call, Transfers);
  }
  // From the last, so that splitting a block moves few instructions.
  SmallVector<RangeCheck> Checks;
  for (AnyMemIntrinsic *Transfer : reverse(Transfers))
    if (std::optional<RangeCheck> Check = expandTransfer(*Transfer, ST))
      Checks.push_back(*Check);
  return Checks;
}

static void fillRangeCheck(const RangeCheck &Check, const GCNSubtarget &ST,
                           Splitter &Parts) {
  Builder B(*Check.Branch);
  Value *Inside = nullptr;
  for (Value *Pointer : Check.Pointers) {
    Value *Own = emitRangeCheck(B, ST, Parts.pointer(Pointer), Check.Length);
    Inside = Inside ? B.CreateAnd(Inside, Own) : Own;
  }
  Check.Branch->setCondition(Inside);
}

/// Removes the arithmetic and the parts that turned out not to be needed.
static void cleanUp(Function &F, const DescriptorFormat &Format) {
  const SimplifyQuery Query(F.getDataLayout());
  SmallVector<WeakTrackingVH> Unused;
  for (BasicBlock *Block : ReversePostOrderTraversal(&F)) {
    for (Instruction &I : *Block) {
      if (!I.use_empty() && !I.mayReadOrWriteMemory()) {
        Value *Simpler = simplifyInstruction(&I, Query);
        if (Simpler || (Simpler = Format.foldWord(I)))
          I.replaceAllUsesWith(Simpler);
      }
      if (I.use_empty())
        Unused.push_back(&I);
    }
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Unused);
}

static bool usesFatPointers(Function &F) {
  return hasFatSignature(F.getFunctionType()) ||
         any_of(instructions(F),
                [](Instruction &I) { return involves(I, isFatPointer); });
}

/// Returns the function that has the body afterwards.
static Function &lowerFatPointers(Function &F, const TargetMachine &TM) {
  const auto &ST = TM.getSubtarget<GCNSubtarget>(F);
  bool Optimize = TM.getOptLevel() != CodeGenOptLevel::None && !F.hasOptNone();
  Function &Lowered =
      hasFatSignature(F.getFunctionType()) ? *declareLowered(F) : F;
  retypeByValParameters(F);
  SmallVector<RangeCheck> Checks = expandCalls(F, ST);

  FunctionAnalysisManager Analyses = AMDGPU::makeAnalyses(TM);
  DescriptorFormat Format(ST);
  Splitter Parts(F, Format);
  Parts.split(Lowered, Analyses.getResult<DominatorTreeAnalysis>(F));
  for (const RangeCheck &Check : Checks)
    fillRangeCheck(Check, ST, Parts);

  auto Lookup = [&](Value *Pointer) { return Parts.pointer(Pointer); };
  SmallVector<RawAccess> RawAccesses;
  for (const Run &R : planRuns(F, ST, Analyses, Lookup, Optimize))
    emitRun(R, Lookup, RawAccesses);
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (I.isAtomic() && involves(I, isFatPointer))
      emitAtomic(I, Lookup(I.getOperand(isa<StoreInst>(I))));
  Parts.finish();
  Analyses.clear();
  if (&Lowered != &F)
    replaceFunction(F, Lowered);

  for (const RangeCheck &Check : Checks)
    ConstantFoldTerminator(Check.Branch->getParent());
  EliminateUnreachableBlocks(Lowered);
  if (Optimize)
    useScalarOperands(Lowered, Format, Analyses, RawAccesses);
  return Lowered;
}

static bool lowerModule(Module &M, const TargetMachine &TM) {
  bool Changed = lowerGlobals(M);
  Survey Found(M);
  Changed |= convertUsersOfConstantsToInstructions(
      Found.Expressions, /*RestrictToFunc=*/nullptr,
      /*RemoveDeadConstants=*/false, /*IncludeSelf=*/true);

  SmallVector<Function *> Declarations;
  for (Function *F : Found.Functions) {
    if (F->isDeclaration()) {
      Declarations.push_back(F);
      continue;
    }
    DescriptorFormat Format(TM.getSubtarget<GCNSubtarget>(*F));
    bool HadFatPointers = usesFatPointers(*F);
    if (HadFatPointers)
      F = &lowerFatPointers(*F, TM);
    if (lowerResourceOperations(*F, Format) || HadFatPointers) {
      cleanUp(*F, Format);
      Changed = true;
    }
  }
  for (Function *F : Declarations) {
    if (!F->isIntrinsic())
      replaceFunction(*F, *declareLowered(*F));
    else if (F->use_empty())
      F->eraseFromParent();
  }
  return Changed || !Declarations.empty();
}

PreservedAnalyses AMDGPULowerBufferPointersPass::run(Module &M,
                                                     ModuleAnalysisManager &) {
  return lowerModule(M, TM) ? PreservedAnalyses::none()
                            : PreservedAnalyses::all();
}

namespace {
struct LowerLegacy : ModulePass {
  static inline char ID = 0;
  const TargetMachine &TM;
  explicit LowerLegacy(const TargetMachine &TM) : ModulePass(ID), TM(TM) {}
  StringRef getPassName() const override { return "Lower buffer pointers"; }
  bool runOnModule(Module &M) override { return lowerModule(M, TM); }
};
} // namespace

ModulePass *llvm::createAMDGPULowerBufferPointersPass(const TargetMachine &TM) {
  return new LowerLegacy(TM);
}
