//===- AMDGPUBufferPointers.h -----------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// What code generation does for AMDGPU's buffer pointers.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_CLANG_CODEGEN_AMDGPUBUFFERPOINTERS_H
#define LLVM_CLANG_CODEGEN_AMDGPUBUFFERPOINTERS_H

namespace llvm {
class Value;
} // namespace llvm

namespace clang {
class ASTContext;
class CastExpr;
class CodeGenerator;
class QualType;

/// The registers that \p Ty is passed in if it is a fat pointer or an array of
/// them, whose padding takes none. Otherwise zero.
unsigned countAMDGPUFatPointerRegisters(const ASTContext &Context, QualType Ty);

/// Notes that \p Result is the value of \p Cast, which changes the address
/// space. Only an explicit cast gives up a bounds check.
void noteAMDGPUPointerCast(const ASTContext &Context, const CastExpr &Cast,
                           llvm::Value *Result);

/// Runs on the finished module. For the device, keeps the bounds checks of the
/// objects that were bound to `this` or to a reference. For the host, rejects
/// buffer pointers.
void finishAMDGPUBufferPointers(ASTContext &Context, CodeGenerator &Generator);

} // namespace clang

#endif // LLVM_CLANG_CODEGEN_AMDGPUBUFFERPOINTERS_H
