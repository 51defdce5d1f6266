//===- AMDGPUBufferPointers.cpp -------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Reports the uses of buffer pointers that have no meaning.
///
/// To overload resolution, the generic address space includes the fat ones, so
/// that an object in a buffer can be copied, bound to a reference and have its
/// members called. Code generation keeps the bounds checks of those. The other
/// conversions that this lets through are rejected here.
//
//===----------------------------------------------------------------------===//

#include "clang/AST/AMDGPUBufferPointers.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace {
class Checker : public DynamicRecursiveASTVisitor {
  ASTContext &Context;
  /// The conversions of `p` in `p->f()`.
  llvm::SmallPtrSet<const Expr *, 8> ObjectConversions;

  bool isBuffer(LangAS AS) const {
    return getAMDGPUBufferPointerWidth(Context, AS);
  }
  bool isFat(LangAS AS) const { return isAMDGPUFatAddressSpace(Context, AS); }

  template <unsigned N>
  DiagnosticBuilder report(SourceLocation Where, const char (&Message)[N]) {
    DiagnosticsEngine &Diags = Context.getDiagnostics();
    return Diags.Report(
        Where, Diags.getCustomDiagID(DiagnosticsEngine::Error, Message));
  }

  bool checkDereference(const Expr *Access, const Expr *Pointer);

public:
  explicit Checker(ASTContext &Context) : Context(Context) {
    ShouldVisitTemplateInstantiations = true;
    ShouldVisitImplicitCode = true;
    ShouldWalkTypesOfTypeLocs = false;
  }

  bool VisitCastExpr(CastExpr *Cast) override;
  bool VisitMemberExpr(MemberExpr *Member) override;
  bool VisitUnaryOperator(UnaryOperator *Op) override {
    return Op->getOpcode() != UO_Deref ||
           checkDereference(Op, Op->getSubExpr());
  }
  bool VisitArraySubscriptExpr(ArraySubscriptExpr *Subscript) override {
    return checkDereference(Subscript, Subscript->getBase());
  }
  bool VisitVarDecl(VarDecl *Variable) override;
};
} // namespace

/// The address space that \p E points into or, if \p IsObject, lies in.
static std::optional<LangAS> getSpace(const Expr *E, bool IsObject) {
  if (IsObject)
    return E->getType().getAddressSpace();
  if (!E->getType()->isPointerType())
    return std::nullopt;
  return E->getType()->getPointeeType().getAddressSpace();
}

bool Checker::VisitCastExpr(CastExpr *Cast) {
  Expr *Source = Cast->getSubExpr();
  if (Cast->isInstantiationDependent())
    return true;
  bool IsObject = Cast->isGLValue();
  std::optional<LangAS> From = getSpace(Source, IsObject);
  std::optional<LangAS> To = getSpace(Cast, IsObject);
  if (!From || !To || From == To || (!isBuffer(*From) && !isBuffer(*To)) ||
      Source->isNullPointerConstant(Context, Expr::NPC_NeverValueDependent))
    return true;

  auto *Implicit = dyn_cast<ImplicitCastExpr>(Cast);
  SourceLocation Where = Cast->getExprLoc();
  if (!isBuffer(*From))
    report(Where, "%0 has no bounds to give a buffer pointer; use "
                  "amdgpu_make_buffer(base, bytes) from <amdgpu_buffer.h>")
        << Source->getType() << Source->getSourceRange();
  else if (isBuffer(*To) && toTargetAddressSpace(*From) ==
                                llvm::AMDGPUAS::BUFFER_STRIDED_POINTER)
    report(Where, "%0 is checked by its index, which this conversion would "
                  "lose; use amdgpu_buffer_rsrc() or amdgpu_make_buffer() from "
                  "<amdgpu_buffer.h>")
        << Source->getType() << Source->getSourceRange();
  else if (Implicit && !Implicit->isPartOfExplicitCast() && !IsObject &&
           !isBuffer(*To) && !ObjectConversions.contains(Cast))
    report(Where, "converting %0 to %1 drops its bounds check; keep the "
                  "pointer's type, or cast it explicitly for unchecked access")
        << Source->getType() << Cast->getType() << Source->getSourceRange();
  return true;
}

bool Checker::checkDereference(const Expr *Access, const Expr *Pointer) {
  std::optional<LangAS> Space = getSpace(Pointer, /*IsObject=*/false);
  if (Space && isBuffer(*Space) && !isFat(*Space))
    report(Access->getExprLoc(),
           "a buffer descriptor (address space 8) cannot be dereferenced; use "
           "amdgpu_buffer_from_rsrc() from <amdgpu_buffer.h>")
        << Pointer->getSourceRange();
  return true;
}

bool Checker::VisitMemberExpr(MemberExpr *Member) {
  if (!Member->isArrow())
    return true;
  const Expr *Base = Member->getBase();
  for (; isa<ImplicitCastExpr>(Base); Base = cast<CastExpr>(Base)->getSubExpr())
    ObjectConversions.insert(Base);
  return checkDereference(Member, Member->getBase());
}

bool Checker::VisitVarDecl(VarDecl *Variable) {
  if (isBuffer(Variable->getType().getAddressSpace()))
    report(Variable->getLocation(),
           "a variable cannot be in a buffer address space; put it in global "
           "memory, and use amdgpu_make_buffer(&%0, sizeof(%0))")
        << Variable->getName();
  return true;
}

bool clang::usesAMDGPUBufferPointers(const ASTContext &Context) {
  return llvm::any_of(Context.getTypes(), [&](const Type *Ty) {
    return isa<PointerType, LValueReferenceType>(Ty) &&
           getAMDGPUBufferPointerWidth(Context,
                                       Ty->getPointeeType().getAddressSpace());
  });
}

void clang::checkAMDGPUBufferPointers(ASTContext &Context) {
  if (usesAMDGPUBufferPointers(Context))
    Checker(Context).TraverseAST(Context);
}
