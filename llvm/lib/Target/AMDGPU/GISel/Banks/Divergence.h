//===- Divergence.h ---------------------------------------------*- C++ -*-===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Which values differ between lanes, with the values that leave divergent
/// loops made explicit.
///
/// Lanes leave such a loop in different turns, so each sees its own turn's
/// value even if the value is uniform inside. Every value that leaves is routed
/// through a G_FREEZE in the loop, the "exit marker". The marker is always in a
/// vector register or lane mask, and no later matcher looks through it.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GISEL_BANKS_DIVERGENCE_H
#define LLVM_LIB_TARGET_AMDGPU_GISEL_BANKS_DIVERGENCE_H

#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/MachineCycleAnalysis.h"
#include "llvm/CodeGen/MachineUniformityAnalysis.h"

namespace llvm::AMDGPU {

class Divergence {
public:
  /// Inserts the exit markers into \p MF.
  Divergence(MachineFunction &MF, const MachineUniformityInfo &Uniformity);

  bool isDivergent(Register Reg) const {
    return Uniformity.isDivergent(Reg) || isExitMarker(Reg);
  }
  bool isExitMarker(Register Reg) const { return Markers.contains(Reg); }
  bool isControlMask(Register Reg) const { return ControlMasks.contains(Reg); }

  /// Each marker, with the outermost loop that its value leaves.
  const MapVector<Register, const MachineCycle *> &exitMarkers() const {
    return Markers;
  }

  /// Ties to exec each copy from a scalar register that makes up part of a
  /// marked value, so that the scalar is not folded into a use after the loop.
  void pinExitCopies(MachineFunction &MF) const;

private:
  const MachineUniformityInfo &Uniformity;
  DenseSet<Register> ControlMasks;
  MapVector<Register, const MachineCycle *> Markers;
};

/// Whether \p MI is an llvm.amdgcn.end.cf.
bool isRejoin(const MachineInstr &MI);

/// Moves each llvm.amdgcn.end.cf up to the phis of its block. The legalizer
/// puts code between the two, where the rejoining lanes are still switched off.
void hoistRejoins(MachineFunction &MF);

/// Whether selection turns \p MI into copies, which later passes see through.
bool onlyMovesBits(const MachineInstr &MI);

/// The first point after \p Def where all lanes that have its result are on.
MachineBasicBlock::iterator getPointAfter(MachineInstr &Def);

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_GISEL_BANKS_DIVERGENCE_H
