//===- AMDGPUBufferPointers.h -----------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// AMDGPU's buffer pointers in the source languages. The host side of a HIP
/// program has the same view of them as the device side, so that layouts agree.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_CLANG_AST_AMDGPUBUFFERPOINTERS_H
#define LLVM_CLANG_AST_AMDGPUBUFFERPOINTERS_H

#include "clang/AST/ASTContext.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

namespace clang {

/// The size and alignment in bits of a pointer into \p AS, if that is a buffer
/// address space, or else zero.
inline unsigned getAMDGPUBufferPointerWidth(const ASTContext &Context,
                                            LangAS AS) {
  if (!isTargetAddressSpace(AS))
    return 0;
  const TargetInfo *Aux = Context.getAuxTargetInfo();
  if (!Context.getTargetInfo().getTriple().isAMDGCN() &&
      !(Aux && Aux->getTriple().isAMDGCN()))
    return 0;
  switch (toTargetAddressSpace(AS)) {
  case llvm::AMDGPUAS::BUFFER_FAT_POINTER:
  case llvm::AMDGPUAS::BUFFER_STRIDED_POINTER:
    return 256;
  case llvm::AMDGPUAS::BUFFER_RESOURCE:
    return 128;
  default:
    return 0;
  }
}

inline bool isAMDGPUFatAddressSpace(const ASTContext &Context, LangAS AS) {
  return getAMDGPUBufferPointerWidth(Context, AS) == 256;
}

/// Whether the translation unit has a pointer or a reference into a buffer
/// address space.
bool usesAMDGPUBufferPointers(const ASTContext &Context);

/// Reports the conversions and uses of buffer pointers that have no meaning, or
/// that would silently drop a bounds check.
void checkAMDGPUBufferPointers(ASTContext &Context);

} // namespace clang

#endif // LLVM_CLANG_AST_AMDGPUBUFFERPOINTERS_H
