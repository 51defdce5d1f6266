//===- AMDGPUBufferPointers.cpp -------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// What code generation does for AMDGPU's buffer pointers.
///
/// `this` and plain references are flat pointers, and an access through one is
/// unchecked. So where an object in a buffer is bound to one, the functions
/// that receive it are inlined, at any optimisation level, and the flat
/// pointers become fat again. It is an error if one gets out of sight.
//
//===----------------------------------------------------------------------===//

#include "clang/CodeGen/AMDGPUBufferPointers.h"
#include "clang/AST/AMDGPUBufferPointers.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/BoundsChecked.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

static constexpr StringLiteral ExplicitCastKind = "amdgpu.explicit.cast";

/// Limits that only recursion reaches.
static constexpr unsigned MaxRounds = 128;
static constexpr unsigned MaxInlinedCalls = 10000;

unsigned clang::countAMDGPUFatPointerRegisters(const ASTContext &Context,
                                               QualType Ty) {
  QualType Element = Context.getBaseElementType(Ty);
  if (!Element->isPointerOrReferenceType())
    return 0;
  LangAS AS = Element->getPointeeType().getAddressSpace();
  if (!isAMDGPUFatAddressSpace(Context, AS))
    return 0;
  bool HasIndex = toTargetAddressSpace(AS) == AMDGPUAS::BUFFER_STRIDED_POINTER;
  return Context.getTypeSize(Ty) / Context.getTypeSize(Element) *
         (HasIndex ? 6 : 5);
}

void clang::noteAMDGPUPointerCast(const ASTContext &Context,
                                  const CastExpr &Cast, llvm::Value *Result) {
  const auto *Implicit = dyn_cast<ImplicitCastExpr>(&Cast);
  QualType Source = Cast.getSubExpr()->getType()->getPointeeType();
  auto *I = dyn_cast<AddrSpaceCastInst>(Result);
  if (I && (!Implicit || Implicit->isPartOfExplicitCast()) &&
      isAMDGPUFatAddressSpace(Context, Source.getAddressSpace()))
    I->setMetadata(ExplicitCastKind, MDNode::get(I->getContext(), {}));
}

static bool isBufferPointer(const Type *Ty) {
  return Ty->isPointerTy() &&
         Ty->getPointerAddressSpace() >= AMDGPUAS::BUFFER_FAT_POINTER &&
         Ty->getPointerAddressSpace() <= AMDGPUAS::BUFFER_STRIDED_POINTER;
}

namespace {
/// Where the implicitly converted pointers of a function go.
struct Flow {
  /// The flat pointers, with the type that each should have.
  MapVector<Instruction *, Type *> Pointers;
  /// The local variables and the calls that hide the rest of the way.
  SmallSetVector<AllocaInst *, 4> Variables;
  SmallSetVector<CallBase *, 4> Calls;
  /// What happens to a pointer that cannot be followed.
  std::string Escape;

  explicit Flow(Function &F);

private:
  void follow(Use &U, Type *Fat);
};
} // namespace

static bool isAccess(const Use &U) {
  const User *I = U.getUser();
  if (isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst>(I))
    return U.getOperandNo() == 0;
  return isa<StoreInst>(I) ? U.getOperandNo() == 1 : isa<MemIntrinsic>(I);
}

void Flow::follow(Use &U, Type *Fat) {
  auto *I = cast<Instruction>(U.getUser());
  if (isAccess(U) || isa<ICmpInst, PtrToIntInst>(I))
    return;
  if (isa<GetElementPtrInst, PHINode, SelectInst>(I)) {
    Pointers.try_emplace(I, Fat);
  } else if (auto *Call = dyn_cast<CallBase>(I)) {
    Function *Callee = Call->getCalledFunction();
    if (Callee && !Callee->isDeclaration() && !Callee->isInterposable())
      Calls.insert(Call);
    else
      Escape = "is passed to a function whose definition is not known here";
  } else if (auto *Store = dyn_cast<StoreInst>(I);
             Store &&
             isa<AllocaInst>(Store->getPointerOperand()->stripPointerCasts())) {
    Variables.insert(
        cast<AllocaInst>(Store->getPointerOperand()->stripPointerCasts()));
  } else {
    Escape = isa<ReturnInst>(I) ? "is returned" : "is stored or converted";
  }
}

Flow::Flow(Function &F) {
  for (Instruction &I : instructions(F))
    if (isa<AddrSpaceCastInst>(I) && isBoundsChecked(I.getOperand(0), F) &&
        !isBufferPointer(I.getType()) && !I.hasMetadata(ExplicitCastKind))
      Pointers[&I] = I.getOperand(0)->getType();
  for (size_t Next = 0; Next != Pointers.size(); ++Next) {
    auto [Pointer, Fat] = Pointers.begin()[Next];
    for (Use &U : Pointer->uses())
      follow(U, Fat);
  }
  for (auto [Pointer, Fat] : Pointers)
    if (isa<PHINode, SelectInst>(Pointer))
      for (Value *Input :
           drop_begin(Pointer->operands(), isa<SelectInst>(Pointer)))
        if (!isa<ConstantPointerNull, UndefValue>(Input) &&
            Pointers.lookup(dyn_cast<Instruction>(Input)) != Fat)
          Escape = "may also refer to an object elsewhere";
}

/// Local variables are accessed through a cast to the flat address space.
static bool makePromotable(AllocaInst &Variable) {
  for (User *Cast : make_early_inc_range(Variable.users())) {
    if (!isa<AddrSpaceCastInst>(Cast))
      continue;
    for (Use &U : make_early_inc_range(Cast->uses()))
      if (isa<LoadInst, StoreInst>(U.getUser()) && isAccess(U))
        U.set(&Variable);
    if (Cast->use_empty())
      cast<Instruction>(Cast)->eraseFromParent();
  }
  return isAllocaPromotable(&Variable);
}

static void makeFat(const Flow &Found) {
  for (auto [Pointer, Fat] : Found.Pointers) {
    Type *Flat = Pointer->getType();
    Value *New = Pointer;
    if (isa<AddrSpaceCastInst>(Pointer))
      New = Pointer->getOperand(0);
    else
      Pointer->mutateType(Fat);
    if (isa<PHINode, SelectInst>(Pointer))
      for (Use &Input : Pointer->operands())
        if (Input->getType() == Flat && isa<Constant>(Input))
          Input.set(Constant::getNullValue(Fat));

    for (Use &U : make_early_inc_range(Pointer->uses())) {
      auto *I = cast<Instruction>(U.getUser());
      if (isa<ICmpInst, PtrToIntInst>(I)) {
        auto *Address = new AddrSpaceCastInst(New, Flat, "", I->getIterator());
        Address->setMetadata(ExplicitCastKind,
                             MDNode::get(I->getContext(), {}));
        U.set(Address);
      } else if (New != Pointer) {
        U.set(New);
      }
      if (auto *Transfer = dyn_cast<MemIntrinsic>(I)) {
        SmallVector<Type *, 3> Types{Transfer->getRawDest()->getType()};
        if (auto *Copy = dyn_cast<MemTransferInst>(Transfer))
          Types.push_back(Copy->getRawSource()->getType());
        Types.push_back(Transfer->getLength()->getType());
        Transfer->setCalledFunction(Intrinsic::getOrInsertDeclaration(
            I->getModule(), Transfer->getIntrinsicID(), Types));
      }
    }
    if (New != Pointer)
      Pointer->eraseFromParent();
  }
}

/// Returns what happens to a pointer that escapes, or nothing.
static std::string keepBoundsChecks(Function &F) {
  unsigned Inlined = 0;
  for (unsigned Round = 0; Round != MaxRounds && Inlined <= MaxInlinedCalls;
       ++Round) {
    Flow Found(F);
    if (Found.Variables.empty() && Found.Calls.empty()) {
      if (Found.Escape.empty())
        makeFat(Found);
      return Found.Escape;
    }
    if (!Found.Variables.empty()) {
      for (AllocaInst *Variable : Found.Variables)
        if (!makePromotable(*Variable))
          return "is stored or converted";
      DominatorTree DT(F);
      PromoteMemToReg(Found.Variables.getArrayRef(), DT);
      continue;
    }
    for (CallBase *Call : Found.Calls) {
      InlineFunctionInfo Info;
      if (!InlineFunction(*Call, Info).isSuccess())
        return "is passed to a function that cannot be inlined";
      ++Inlined;
    }
  }
  return "is passed to a recursive function";
}

/// Pointer arithmetic may leave a buffer, so only the step to a member is
/// `inbounds`.
static void allowLeavingBuffers(Function &F) {
  for (Instruction &I : instructions(F)) {
    auto *GEP = dyn_cast<GetElementPtrInst>(&I);
    if (GEP && isBoundsChecked(GEP, F) &&
        !(GEP->getSourceElementType()->isStructTy() &&
          GEP->getNumIndices() == 2 && GEP->hasAllConstantIndices()))
      GEP->setNoWrapFlags(GEPNoWrapFlags::none());
  }
}

namespace {
class Finisher {
  clang::ASTContext &Context;
  clang::CodeGenerator &Generator;

  template <unsigned N>
  clang::DiagnosticBuilder report(const clang::Decl *D,
                                  const char (&Message)[N]) {
    clang::DiagnosticsEngine &Diags = Context.getDiagnostics();
    return Diags.Report(
        D ? D->getLocation() : clang::SourceLocation(),
        Diags.getCustomDiagID(clang::DiagnosticsEngine::Error, Message));
  }
  const clang::Decl *findDecl(const GlobalValue &GV) {
    return Generator.GetDeclForMangledName(GV.getName());
  }

public:
  Finisher(clang::ASTContext &Context, clang::CodeGenerator &Generator)
      : Context(Context), Generator(Generator) {}
  void finishDevice(Module &M);
  void checkHost(Module &M);
};
} // namespace

void Finisher::finishDevice(Module &M) {
  for (Function &F : M)
    if (std::string Escape = keepBoundsChecks(F); !Escape.empty())
      report(findDecl(F),
             "in this function, a plain reference to an object in a buffer %0, "
             "which would drop its bounds check; copy the object to a local "
             "variable, or qualify the reference with the buffer's address "
             "space")
          << Escape;
  for (Function &F : M) {
    allowLeavingBuffers(F);
    for (Instruction &I : instructions(F))
      if (isa<AddrSpaceCastInst>(I))
        I.setMetadata(ExplicitCastKind, nullptr);
    // The header calls this one as it would any function, which is convergent.
    if (F.getIntrinsicID() == Intrinsic::amdgcn_make_buffer_rsrc)
      for (User *Call : F.users())
        if (isa<CallBase>(Call))
          cast<CallBase>(Call)->setNotConvergent();
  }
}

/// In the host's IR a buffer pointer has 8 bytes. Only a struct is padded to
/// the size that the device sees.
void Finisher::checkHost(Module &M) {
  for (Function &F : M) {
    bool Uses = any_of(instructions(F), [](Instruction &I) {
      return any_of(I.operand_values(),
                    [](Value *V) { return isBufferPointer(V->getType()); });
    });
    if (!Uses)
      continue;
    const clang::Decl *D = findDecl(F);
    if (D && D->hasAttr<clang::CUDAGlobalAttr>())
      report(D, "the host cannot pass a buffer pointer to a kernel; pass a "
                "plain pointer and a size, and call amdgpu_make_buffer() in "
                "the kernel");
    else
      report(D, "host code cannot use a buffer pointer; make and use it in "
                "device code");
  }
  for (GlobalVariable &GV : M.globals()) {
    Type *Ty = GV.getValueType();
    while (Ty->isArrayTy())
      Ty = Ty->getArrayElementType();
    const clang::Decl *D = isBufferPointer(Ty) ? findDecl(GV) : nullptr;
    if (D && !D->hasAttr<clang::CUDASharedAttr>())
      report(D, "a variable that the host knows of cannot be a buffer pointer; "
                "make the pointer a member of a struct");
  }
}

void clang::finishAMDGPUBufferPointers(ASTContext &Context,
                                       CodeGenerator &Generator) {
  if (Context.getDiagnostics().hasErrorOccurred() ||
      !usesAMDGPUBufferPointers(Context))
    return;
  llvm::Module &M = *Generator.GetModule();
  if (M.getTargetTriple().isAMDGCN())
    Finisher(Context, Generator).finishDevice(M);
  else
    Finisher(Context, Generator).checkHost(M);
}
