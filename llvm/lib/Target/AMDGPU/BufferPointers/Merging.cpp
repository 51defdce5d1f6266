//===- Merging.cpp --------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Decides which loads and stores through fat pointers become one instruction.
///
/// The load-store vectorizer knows nothing of bounds, so it leaves these alone.
/// Loads move up to the first of their run, and then stores down to the last.
//
//===----------------------------------------------------------------------===//

#include "Merging.h"
#include "Accesses.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace llvm::bufferptr;

/// How many memory operations apart the members of a run may be. It keeps the
/// time linear.
static constexpr size_t Window = 32;
static constexpr unsigned MaxRunBytes = 16;

namespace {
/// An instruction that touches memory.
struct Slot {
  Instruction *I;
  /// Accesses with the same key are a constant distance apart.
  std::tuple<Value *, Value *, Value *> Key{};
  uint32_t Constant = 0;
  uint64_t Bytes = 0;
  /// It is a load or a store through a fat pointer, and in no run yet.
  bool Pending = false;
  /// The slot that it has moved to.
  size_t Order = 0;
};

class Planner {
  Function &F;
  const DataLayout &DL;
  const GCNSubtarget &ST;
  FunctionAnalysisManager &Analyses;
  PointerLookup Lookup;
  bool Merge;
  SmallVector<Slot, 0> Slots;

  bool canMove(size_t From, size_t To, ArrayRef<size_t> Together);
  bool isNoWrapRun(const Slot &First, const Slot &Last) const;
  Run describe(ArrayRef<size_t> Chain) const;
  bool canMerge(ArrayRef<size_t> Chain);
  SmallVector<size_t> findNeighbours(size_t Start) const;
  SmallVector<size_t> findRun(size_t Start);
  void planKind(unsigned Opcode);

public:
  SmallVector<Run, 0> Runs;

  Planner(Function &F, const GCNSubtarget &ST,
          FunctionAnalysisManager &Analyses, PointerLookup Lookup, bool Merge)
      : F(F), DL(F.getDataLayout()), ST(ST), Analyses(Analyses), Lookup(Lookup),
        Merge(Merge) {}
  void plan(BasicBlock &Block);
};
} // namespace

/// The slot where the run of \p Chain happens.
static size_t placeOf(ArrayRef<size_t> Chain, const Instruction *Any) {
  return isa<LoadInst>(Any) ? *min_element(Chain) : *max_element(Chain);
}

bool Planner::canMove(size_t From, size_t To, ArrayRef<size_t> Together) {
  Instruction *Access = Slots[From].I;
  bool IsLoad = isa<LoadInst>(Access);
  for (size_t Between : seq(std::min(From, To), std::max(From, To))) {
    Instruction *Other = Slots[Between].I;
    if (is_contained(Together, Between))
      continue;
    if (!isGuaranteedToTransferExecutionToSuccessor(Other))
      return false;
    if (IsLoad && !Other->mayWriteToMemory())
      continue;
    ModRefInfo Effect = Analyses.getResult<AAManager>(F).getModRefInfo(
        Other, MemoryLocation::get(Access));
    if (IsLoad ? isModSet(Effect) : isModOrRefSet(Effect))
      return false;
  }
  return true;
}

/// Whether the pointer of \p Last is reached without wrapping from one that is
/// not beyond that of \p First.
bool Planner::isNoWrapRun(const Slot &First, const Slot &Last) const {
  Value *Pointer = getLoadStorePointerOperand(Last.I);
  if (&First == &Last)
    return isInBoundsGEP(Pointer);
  uint32_t Distance = Last.Constant - First.Constant;
  APInt Covered(32, 0);
  for (unsigned Budget = 4; Budget && Covered.ult(Distance); --Budget) {
    auto *GEP = dyn_cast<GEPOperator>(Pointer);
    APInt Step(32, 0);
    if (!GEP || GEP->getNoWrapFlags() == GEPNoWrapFlags::none() ||
        !GEP->accumulateConstantOffset(DL, Step) || Step.isNegative())
      return false;
    Covered += Step;
    Pointer = GEP->getPointerOperand();
  }
  return Covered.uge(Distance) && getLoadStoreAlignment(Last.I) >= Last.Bytes;
}

Run Planner::describe(ArrayRef<size_t> Chain) const {
  const Slot &First = Slots[Chain.front()], &Last = Slots[Chain.back()];
  Run Result{{},
             {},
             Last.Constant - First.Constant + Last.Bytes,
             Extent(ST, DL, Lookup(getLoadStorePointerOperand(First.I)),
                    getLoadStoreAlignment(First.I))};
  Extent &Bounds = Result.Bounds;
  Bounds.NoWrap = isNoWrapRun(First, Last);
  Bounds.Checked = true;
  for (size_t Number : Chain) {
    Instruction *I = Slots[Number].I;
    unsigned Position = Slots[Number].Constant - First.Constant;
    Result.Members.push_back({I, Position});
    if (Number == placeOf(Chain, I))
      Result.Place = Result.Members.back();
    Bounds.Checked &= isMarkedInBounds(*I);
    Bounds.Alignment = std::max(
        Bounds.Alignment, commonAlignment(getLoadStoreAlignment(I), Position));
  }
  return Result;
}

bool Planner::canMerge(ArrayRef<size_t> Chain) {
  Run Merged = describe(Chain);
  if (Merged.Bounds.widestAccess(0, Merged.Bytes) != Merged.Bytes)
    return false;
  for (auto [Number, Member] : zip(Chain, Merged.Members)) {
    uint64_t Bytes = Slots[Number].Bytes;
    // Each member is whole words, or lies within one.
    if (Bytes % 4 ? Member.Position % 4 + Bytes > 4 : Member.Position % 4)
      return false;
    if ((Bytes % 4 || getLoadStoreAlignment(Member.Access) < 4) &&
        !Merged.Bounds.canJoinSubwords(Merged.Bytes))
      return false;
  }
  size_t Place = placeOf(Chain, Merged.Place.Access);
  return all_of(Chain,
                [&](size_t Number) { return canMove(Number, Place, Chain); });
}

static bool haveSameHints(const Instruction &A, const Instruction &B) {
  return A.hasMetadata(LLVMContext::MD_nontemporal) ==
             B.hasMetadata(LLVMContext::MD_nontemporal) &&
         A.getMetadata(LLVMContext::MD_mmra) ==
             B.getMetadata(LLVMContext::MD_mmra);
}

/// The accesses from \p Start on that tile consecutive bytes with it, by
/// position.
SmallVector<size_t> Planner::findNeighbours(size_t Start) const {
  const Slot &Own = Slots[Start];
  SmallVector<size_t> Chain{Start}, Candidates;
  if (!Merge || Own.I->isVolatile())
    return Chain;
  for (size_t Number : seq(Start + 1, std::min(Start + Window, Slots.size()))) {
    const Slot &Other = Slots[Number];
    if (Other.Pending && Other.Key == Own.Key && !Other.I->isVolatile() &&
        Other.I->getOpcode() == Own.I->getOpcode() &&
        haveSameHints(*Other.I, *Own.I))
      Candidates.push_back(Number);
  }
  auto Follows = [&](size_t Low, size_t High) {
    return uint32_t(Slots[Low].Constant + Slots[Low].Bytes) ==
           Slots[High].Constant;
  };
  for (auto *It = Candidates.begin(); It != Candidates.end();) {
    bool Above = Follows(Chain.back(), *It);
    if (!Above && !Follows(*It, Chain.front())) {
      ++It;
      continue;
    }
    Chain.insert(Above ? Chain.end() : Chain.begin(), *It);
    Candidates.erase(It);
    It = Candidates.begin();
  }
  return Chain;
}

/// Cuts the neighbours of \p Start into runs from the lowest, each as long as
/// it can be, and returns the one that holds \p Start.
SmallVector<size_t> Planner::findRun(size_t Start) {
  SmallVector<size_t> Neighbours = findNeighbours(Start);
  for (ArrayRef<size_t> Rest = Neighbours;;) {
    size_t Count = 1;
    for (uint64_t Bytes = Slots[Rest[0]].Bytes; Count < Rest.size(); ++Count)
      if ((Bytes += Slots[Rest[Count]].Bytes) > MaxRunBytes)
        break;
    while (Count > 1 && !canMerge(Rest.take_front(Count)))
      --Count;
    if (is_contained(Rest.take_front(Count), Start))
      return to_vector(Rest.take_front(Count));
    Rest = Rest.drop_front(Count);
  }
}

void Planner::planKind(unsigned Opcode) {
  for (auto [Number, S] : enumerate(Slots))
    S.Order = Number;
  for (size_t Start : seq(Slots.size())) {
    if (!Slots[Start].Pending || Slots[Start].I->getOpcode() != Opcode)
      continue;
    SmallVector<size_t> Chain = findRun(Start);
    Runs.push_back(describe(Chain));
    for (size_t Number : Chain) {
      Slots[Number].Pending = false;
      Slots[Number].Order = placeOf(Chain, Slots[Start].I);
    }
  }
  stable_sort(Slots,
              [](const Slot &A, const Slot &B) { return A.Order < B.Order; });
}

void Planner::plan(BasicBlock &Block) {
  Slots.clear();
  for (Instruction &I : Block) {
    if (!I.mayReadOrWriteMemory() && I.willReturn())
      continue;
    Slot &S = Slots.emplace_back(Slot{&I});
    Value *Pointer = getLoadStorePointerOperand(&I);
    if (!Pointer || !isFatPointer(Pointer->getType()) || I.isAtomic())
      continue;
    FatPointer P = Lookup(Pointer);
    auto [Variable, Constant] = peelConstant(P.Offset);
    S.Key = {P.Descriptor, P.Index, Variable};
    S.Constant = Constant;
    S.Bytes = DL.getTypeStoreSize(getLoadStoreType(&I));
    S.Pending = true;
  }
  planKind(Instruction::Load);
  planKind(Instruction::Store);
}

SmallVector<Run, 0> bufferptr::planRuns(Function &F, const GCNSubtarget &ST,
                                        FunctionAnalysisManager &Analyses,
                                        PointerLookup Lookup, bool Merge) {
  Planner P(F, ST, Analyses, Lookup, Merge);
  for (BasicBlock &Block : F)
    P.plan(Block);
  return std::move(P.Runs);
}
