//===- Kernels.cpp - Turns the functions of a test into kernels -----------===//

#include "Kernels.h"
#include "Bits.h"
#include "Interpreter.h"
#include "Mutations.h"
#include "Operations.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace llvm::values;

static constexpr unsigned MaxInstructions = 400, MaxBits = 1024;
static constexpr unsigned MaxArguments = 7, ValueBytes = MaxBits / 8;
static_assert(MaxArguments < Slots &&
              (MaxArguments + 1) * ValueBytes <= SlotBytes);

/// The type in which an argument or a result is in memory.
static Type *widened(Type *Ty) {
  unsigned Bits = Ty->getScalarSizeInBits();
  if (!Ty->isIntOrIntVectorTy())
    return Ty;
  return Ty->getWithNewBitWidth(Ty->isVectorTy() ? std::max(bit_ceil(Bits), 8u)
                                                 : alignTo(Bits, 32));
}

static bool isNumeric(Type *Ty) {
  Type *Element = Ty->getScalarType();
  return !Ty->isScalableTy() &&
         (Element->isIntegerTy() || Element->is16bitFPTy() ||
          Element->isFloatTy() || Element->isDoubleTy()) &&
         Ty->getScalarSizeInBits() <= 256 &&
         widened(Ty)->getPrimitiveSizeInBits() <= MaxBits;
}

static bool isGlobalPointer(Type *Ty) {
  return Ty->isPointerTy() &&
         is_contained({AMDGPUAS::FLAT_ADDRESS, AMDGPUAS::GLOBAL_ADDRESS,
                       AMDGPUAS::CONSTANT_ADDRESS},
                      Ty->getPointerAddressSpace());
}

static bool isValueType(Type *Ty) {
  return Ty->isVoidTy() || isNumeric(Ty) ||
         (Ty->isStructTy() && all_of(Ty->subtypes(), isNumeric));
}

static bool isInterpretable(const Instruction &I) {
  auto *Call = dyn_cast<CallInst>(&I);
  if (Call &&
      (!isExactIntrinsic(Call->getIntrinsicID()) || Call->hasOperandBundles()))
    return false;
  if (isa<LoadInst, StoreInst>(I)) {
    Type *Ty = getLoadStoreType(&I);
    if (I.isAtomic() || !isNumeric(Ty) || Ty->getScalarSizeInBits() % 8)
      return false;
  } else if (auto *Object = dyn_cast<AllocaInst>(&I)) {
    return Object->isStaticAlloca() &&
           !Object->getAllocatedType()->isScalableTy() &&
           Object->getAddressSpace() == AMDGPUAS::PRIVATE_ADDRESS;
  } else if (auto *Step = dyn_cast<GetElementPtrInst>(&I)) {
    if (Step->getSourceElementType()->isScalableTy())
      return false;
  } else if (!Call && (I.mayReadOrWriteMemory() || I.isEHPad() ||
                       isa<InvokeInst, CallBrInst, IndirectBrInst>(I))) {
    return false;
  }

  bool TakesPointers = isa<LoadInst, StoreInst, GetElementPtrInst, PHINode,
                           SelectInst, AddrSpaceCastInst>(I);
  auto IsKnown = [&](const Value *V) {
    auto *Literal = dyn_cast<Constant>(V);
    Type *Ty = V->getType();
    if (Ty->isPointerTy())
      return TakesPointers && (!Literal || isa<UndefValue>(V)) &&
             (isGlobalPointer(Ty) ||
              Ty->getPointerAddressSpace() == AMDGPUAS::PRIVATE_ADDRESS);
    return (isValueType(Ty) || Ty->isLabelTy()) &&
           (!Literal ||
            (Literal->isManifestConstant() && !isa<ConstantExpr>(Literal) &&
             !Literal->containsConstantExpression()));
  };
  return IsKnown(&I) && all_of(Call ? Call->args() : I.operands(), IsKnown);
}

static bool isInterpretable(const Function &F) {
  return !F.isDeclaration() && !F.isVarArg() && F.arg_size() <= MaxArguments &&
         F.getInstructionCount() <= MaxInstructions &&
         isValueType(F.getReturnType()) &&
         F.getReturnType()->getNumContainedTypes() <= 4 &&
         all_of(
             F.getFunctionType()->params(),
             [](Type *Ty) { return isNumeric(Ty) || isGlobalPointer(Ty); }) &&
         all_of(instructions(F),
                [](const Instruction &I) { return isInterpretable(I); });
}

static void copyDenormalModes(AttributeList From, Function &To) {
  for (StringRef Name : {"denormal-fp-math", "denormal-fp-math-f32"})
    if (From.hasFnAttr(Name) &&
        From.getFnAttr(Name).getValueAsString().starts_with("preserve-sign"))
      To.addFnAttr(Name, "preserve-sign");
}

/// A copy without the promises and the freedoms that the interpreter ignores.
static Function &makePlainCopy(Function &F) {
  Function *Copy =
      Function::Create(F.getFunctionType(), GlobalValue::InternalLinkage, 0,
                       F.getName() + ".body", F.getParent());
  Copy->splice(Copy->end(), &F);
  for (auto [Old, New] : zip_equal(F.args(), Copy->args()))
    Old.replaceAllUsesWith(&New);
  copyDenormalModes(F.getAttributes(), *Copy);
  EliminateUnreachableBlocks(*Copy);
  for (Instruction &I : instructions(*Copy)) {
    I.dropUnknownNonDebugMetadata();
    auto *Call = dyn_cast<CallInst>(&I);
    if (Call) {
      Call->setAttributes({});
      Call->setTailCall(false);
    }
    if (!isa<FPMathOperator>(I))
      continue;
    I.setHasAllowReassoc(false);
    I.setHasAllowReciprocal(false);
    I.setHasApproxFunc(false);
    if (isa<PHINode>(I))
      I.copyFastMathFlags(FastMathFlags());
    if (I.getOpcode() == Instruction::FDiv ||
        (Call && Call->getIntrinsicID() == Intrinsic::sqrt))
      I.setHasAllowContract(false);
  }
  return *Copy;
}

namespace {
class KernelBuilder {
public:
  KernelBuilder(Function &Body, const Twine &Name);

  void callBody();
  /// Bit N of \p DivergentArguments is for argument N.
  void copyBody(uint64_t DivergentArguments);

private:
  SmallVector<Value *> loadArguments(uint64_t DivergentArguments);
  void storeResult(Value *Result, unsigned Number = 0);

  Function &Body;
  Function *Kernel;
  IRBuilder<> B;
  Value *Region = nullptr;
};
} // namespace

KernelBuilder::KernelBuilder(Function &Body, const Twine &Name)
    : Body(Body), B(Body.getContext()) {
  Kernel = Function::Create(
      FunctionType::get(B.getVoidTy(), B.getPtrTy(AMDGPUAS::GLOBAL_ADDRESS),
                        /*isVarArg=*/false),
      GlobalValue::ExternalLinkage, 0, Name, Body.getParent());
  Kernel->setCallingConv(CallingConv::AMDGPU_KERNEL);
  copyDenormalModes(Body.getAttributes(), *Kernel);
}

SmallVector<Value *> KernelBuilder::loadArguments(uint64_t DivergentArguments) {
  auto Step = [&](Value *Base, Intrinsic::ID Index, uint64_t Bytes) {
    return B.CreateInBoundsGEP(ArrayType::get(B.getInt8Ty(), Bytes), Base,
                               B.CreateIntrinsic(Index, {}));
  };
  Region =
      Step(Kernel->getArg(0), Intrinsic::amdgcn_workgroup_id_x, RegionBytes);
  // There is one work-item, which the compiler does not know.
  Value *Divergent = Step(Region, Intrinsic::amdgcn_workitem_id_x, ValueBytes);

  SmallVector<Value *> Arguments;
  for (auto [Number, Ty] : enumerate(Body.getFunctionType()->params())) {
    Value *Base = DivergentArguments >> Number & 1 ? Divergent : Region;
    uint64_t Position = Ty->isPointerTy() ? (Number + 1) * SlotBytes + 256
                                          : Number * ValueBytes;
    Value *Address = B.CreateInBoundsPtrAdd(Base, B.getInt64(Position));
    Arguments.push_back(
        Ty->isPointerTy()
            ? B.CreateAddrSpaceCast(Address, Ty)
            : B.CreateTrunc(
                  B.CreateAlignedLoad(widened(Ty), Address, Align(16)), Ty));
  }
  return Arguments;
}

void KernelBuilder::storeResult(Value *Result, unsigned Number) {
  Type *Ty = Result->getType();
  if (Ty->isStructTy()) {
    for (unsigned Member : seq(Ty->getStructNumElements()))
      storeResult(B.CreateExtractValue(Result, Member), Member);
  } else if (!Ty->isVoidTy()) {
    // The arguments have been read, so their places are free.
    B.CreateAlignedStore(
        B.CreateZExt(Result, widened(Ty)),
        B.CreateInBoundsPtrAdd(
            Region, B.getInt64((MaxArguments - Number) * ValueBytes)),
        Align(16));
  }
}

void KernelBuilder::callBody() {
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "", Kernel));
  storeResult(B.CreateCall(&Body, loadArguments(~uint64_t(0))));
  B.CreateRetVoid();
}

void KernelBuilder::copyBody(uint64_t DivergentArguments) {
  // The inliner would simplify the very patterns that the tests are about.
  ValueToValueMapTy Map;
  Function *Copy = CloneFunction(&Body, Map);
  Kernel->splice(Kernel->end(), Copy);
  B.SetInsertPoint(Kernel->front().begin());
  for (auto [Parameter, Argument] :
       zip_equal(Copy->args(), loadArguments(DivergentArguments)))
    Parameter.replaceAllUsesWith(Argument);
  Copy->eraseFromParent();
  for (BasicBlock &Block : *Kernel) {
    if (auto *Return = dyn_cast<ReturnInst>(&Block.back())) {
      B.SetInsertPoint(Return);
      if (Value *Result = Return->getReturnValue())
        storeResult(Result);
      B.CreateRetVoid();
      Return->eraseFromParent();
    }
  }
}

static void eraseAll(Module &M, ArrayRef<GlobalValue *> Globals) {
  for (GlobalValue *Global : Globals) {
    if (auto *F = dyn_cast<Function>(Global))
      F->dropAllReferences();
    else
      Global->dropAllReferences();
  }
  for (GlobalValue *Global : Globals) {
    Global->removeDeadConstantUsers();
    Global->eraseFromParent();
  }
  for (NamedMDNode &Node : make_early_inc_range(M.named_metadata()))
    Node.eraseFromParent();
  M.setModuleInlineAsm("");
}

void values::makeKernels(Module &M, unsigned Seed, bool Mutate,
                         function_ref<bool(StringRef)> IsWanted) {
  Triple Target("amdgcn-amd-amdhsa");
  M.setTargetTriple(Target);
  M.setDataLayout(Target.computeDataLayout());
  StripDebugInfo(M);
  auto Originals = to_vector(make_pointer_range(M.global_values()));
  std::mt19937_64 Random(Seed);
  for (GlobalValue *Global : Originals) {
    auto *F = dyn_cast<Function>(Global);
    uint64_t Mixture = Random();
    if (!F || !isInterpretable(*F) || !IsWanted(F->getName()))
      continue;
    Function &Body = makePlainCopy(*F);
    if (Mutate)
      mutate(Body, Mixture);
    KernelBuilder(Body, F->getName() + ".call").callBody();
    KernelBuilder(Body, F->getName() + ".uniform").copyBody(0);
    // At least one argument is divergent.
    if (!F->arg_empty())
      KernelBuilder(Body, F->getName() + ".mixed")
          .copyBody(Mixture | 1 << (Mixture >> 32) % F->arg_size());
  }
  erase_if(Originals, [](GlobalValue *Global) {
    auto *F = dyn_cast<Function>(Global);
    return F && (isExactIntrinsic(F->getIntrinsicID()) ||
                 F->getIntrinsicID() == Intrinsic::amdgcn_workgroup_id_x);
  });
  eraseAll(M, Originals);
}
