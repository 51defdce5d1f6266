//===- Packer.h -------------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Packs live ranges into as few vector registers as it can find a way to.
///
/// Positions count 16-bit halves of registers. Time counts only the points at
/// which something becomes live, since two ranges that overlap do so there.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_PACKING_PACKER_H
#define LLVM_LIB_TARGET_AMDGPU_PACKING_PACKER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include <bitset>

namespace llvm::AMDGPU {

constexpr unsigned MaxPackedHalves = 512;
using HalfSet = std::bitset<MaxPackedHalves>;

/// Adjacent halves of an item that are live together.
struct PackedLane {
  unsigned Offset, Width;
  /// Half-open ranges of points.
  SmallVector<std::pair<unsigned, unsigned>, 1> Ranges;
};

/// Something that moves as a whole.
struct PackedItem {
  unsigned Position = 0;
  unsigned Width = 0;
  bool IsPinned = false;
  HalfSet Allowed;
  SmallVector<PackedLane, 1> Lanes;
};

/// Gives \p Items new positions if that saves a register. \p Accept may veto a
/// position of the item with a given index. It tries harder where \p CountWaves
/// says that this may pay.
bool packItems(MutableArrayRef<PackedItem> Items, unsigned Points,
               function_ref<bool(unsigned Item, unsigned Position)> Accept,
               function_ref<unsigned(unsigned Registers)> CountWaves);

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_PACKING_PACKER_H
