//===- AMDGPULaneIntrinsics.h -----------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The intrinsics that move a value of any type, so that each part of it can go
/// on its own.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPULANEINTRINSICS_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPULANEINTRINSICS_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

namespace llvm::AMDGPU {

inline bool movesBetweenLanes(Intrinsic::ID ID) {
  return is_contained(
      {Intrinsic::amdgcn_mov_dpp8, Intrinsic::amdgcn_permlane16,
       Intrinsic::amdgcn_permlane64, Intrinsic::amdgcn_permlanex16,
       Intrinsic::amdgcn_readfirstlane, Intrinsic::amdgcn_readlane,
       Intrinsic::amdgcn_set_inactive, Intrinsic::amdgcn_update_dpp,
       Intrinsic::amdgcn_writelane},
      ID);
}

/// These ask that a value be computed in lanes that are switched off too.
inline bool widensExecution(Intrinsic::ID ID) {
  return is_contained({Intrinsic::amdgcn_softwqm, Intrinsic::amdgcn_strict_wqm,
                       Intrinsic::amdgcn_strict_wwm, Intrinsic::amdgcn_wqm,
                       Intrinsic::amdgcn_wwm},
                      ID);
}

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPULANEINTRINSICS_H
