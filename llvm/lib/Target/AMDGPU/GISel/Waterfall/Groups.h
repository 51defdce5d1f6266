//===- Groups.h -------------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Gathers the accesses of one block that can share a waterfall loop.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_GROUPS_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_GROUPS_H

#include "Keys.h"

namespace llvm::AMDGPU {

/// The vector registers that the accesses of one loop may read and write.
constexpr unsigned MaxLiveWords = 48;

/// Accesses with one key. Only what must run with them lies between them.
struct AccessGroup {
  SmallVector<MachineInstr *, 8> Accesses;
  /// Their operands that must be scalar and differ by lane.
  SmallVector<MachineOperand *> Operands;
  RegisterSet Roots;
  unsigned LiveWords = 0;
  /// What keeps later accesses out.
  StringRef Obstacle;
  /// Its loop goes over several blocks.
  bool IsInRegion = false;

  MachineInstr &first() const { return *Accesses.front(); }
  MachineInstr &last() const { return *Accesses.back(); }
  iterator_range<MachineBasicBlock::iterator> body() const {
    return {first(), std::next(MachineBasicBlock::iterator(last()))};
  }
  /// Whether the key of this group decides values that have \p OtherRoots.
  bool decides(const RegisterSet &OtherRoots) const {
    return all_of(OtherRoots,
                  [&](Register Root) { return Roots.contains(Root); });
  }
};

/// Reorders \p MBB to make a group for each access that \p CanBegin accepts,
/// unless an earlier group takes it.
SmallVector<AccessGroup, 0>
formGroups(MachineBasicBlock &MBB, const KeyFinder &Keys,
           const Divergence &Values,
           function_ref<bool(MachineInstr &)> CanBegin = nullptr);

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_WATERFALL_GROUPS_H
