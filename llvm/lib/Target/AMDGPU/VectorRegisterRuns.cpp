//===- VectorRegisterRuns.cpp ---------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "VectorRegisterRuns.h"
#include "SIRegisterInfo.h"
#include "llvm/ADT/BitVector.h"

using namespace llvm;

VectorRegisterRuns::VectorRegisterRuns(
    const SIRegisterInfo &TRI,
    function_ref<bool(const TargetRegisterClass *)> IsInFile) {
  // Zero for the registers of other files.
  SmallVector<uint16_t, 0> Extents(TRI.getNumRegs());
  for (const TargetRegisterClass *RC : TRI.regclasses()) {
    if (!RC->isBaseClass() || !IsInFile(RC))
      continue;
    unsigned Width = divideCeil(TRI.getRegSizeInBits(*RC), 32);
    for (MCPhysReg Reg : *RC)
      Extents[Reg] = TRI.getHWRegIndex(Reg) + Width;
  }

  for (unsigned Reg = 1; Reg != Extents.size(); ++Reg) {
    if (!Extents[Reg])
      continue;
    if (Extents[Reg - 1] && Extents[Reg] == Extents[Reg - 1] + 1)
      ++Runs.back().Count;
    else
      Runs.push_back({Reg, 1, Extents[Reg]});
  }
}

void VectorRegisterRuns::setBeyond(unsigned Limit, BitVector &Registers) const {
  for (auto [First, Count, FirstExtent] : Runs) {
    unsigned Within = Limit < FirstExtent ? 0 : Limit - FirstExtent + 1;
    if (Within < Count)
      Registers.set(First + Within, First + Count);
  }
}
