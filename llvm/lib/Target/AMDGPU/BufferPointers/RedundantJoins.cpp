//===- RedundantJoins.cpp -------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Finds the phis and selects that always yield the same value. A pointer that
/// walks through a buffer thus keeps its descriptor, which stays scalar however
/// the lanes diverge.
//
//===----------------------------------------------------------------------===//

#include "Splitter.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;

/// The rounds needed grow with the depth of the loops.
static constexpr unsigned MaxRounds = 64;

/// A join maps to itself if it has several sources, and to null while it has
/// none.
using SourceMap = DenseMap<Value *, Value *>;

static Value *findSource(Instruction &Join, const SourceMap &Sources,
                         const DominatorTree &DT) {
  Value *Only = nullptr, *Poison = nullptr;
  for (Value *Input : drop_begin(Join.operands(), isa<SelectInst>(Join))) {
    Value *Source = Sources.lookup_or(Input, Input);
    if (!Source || Source == &Join)
      continue;
    if (isa<PoisonValue>(Source))
      Poison = Source;
    else if (Only && Only != Source)
      return &Join;
    else
      Only = Source;
  }
  if (Only && Poison && !DT.dominates(Only, &Join))
    return &Join;
  return Only ? Only : Poison;
}

void bufferptr::removeRedundantJoins(ArrayRef<Instruction *> Joins,
                                     const DominatorTree &DT) {
  SourceMap Sources;
  for (Instruction *Join : Joins)
    Sources[Join] = nullptr;
  bool Changed = true;
  for (unsigned Round = 0; Changed; ++Round) {
    if (Round == MaxRounds)
      return;
    Changed = false;
    for (Instruction *Join : Joins) {
      Value *Source = findSource(*Join, Sources, DT);
      Changed |= std::exchange(Sources[Join], Source) != Source;
    }
  }
  SmallVector<Instruction *> Redundant;
  for (Instruction *Join : Joins) {
    if (Value *Source = Sources[Join]; Source && Source != Join) {
      Join->replaceAllUsesWith(Source);
      Redundant.push_back(Join);
    }
  }
  for (Instruction *Join : Redundant)
    Join->eraseFromParent();
}
