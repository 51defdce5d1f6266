//===- Promote.cpp --------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Keeps buffer pointers out of memory in the middle end.
///
/// SROA and GVN do not look into a non-integral pointer, and the promotion of
/// allocas to vectors does not take elements this large. So a copy from or to a
/// variable place becomes loads and stores, a variable index becomes a choice
/// among constant ones, and a pointer that is also accessed in pieces becomes
/// its words. SROA does the rest.
//
//===----------------------------------------------------------------------===//

#include "Parts.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/MemorySSA.h"
#include "llvm/Analysis/MemorySSAUpdater.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::bufferptr;

/// The most places that one access with a variable index may choose among.
static constexpr uint64_t MaxChoices = 16;
static constexpr uint64_t MaxCopiedBytes = 256;

namespace {
/// An offset into an alloca: Constant + Index * Stride.
struct Place {
  int64_t Constant = 0;
  Value *Index = nullptr;
  int64_t Stride = 0;
  /// A phi or a select lies on the way, so the offset is unknown.
  bool Joined = false;
};

/// A load or a store.
struct StackAccess {
  Instruction *I;
  Place At;
};

struct StackSlot {
  AllocaInst *Alloca;
  int64_t Bytes;
  SmallVector<StackAccess> Accesses;
  /// Those from or to a place that is not constant.
  SmallVector<MemTransferInst *> Copies;
};
} // namespace

static std::optional<Place> advance(Place From, const GetElementPtrInst &GEP) {
  OffsetTerms Terms =
      getOffsetTerms(cast<GEPOperator>(GEP), GEP.getDataLayout());
  From.Constant = int32_t(From.Constant + Terms.Constant);
  if (GEP.getType()->isVectorTy() ||
      Terms.ScaledIndices.size() + bool(From.Index) > 1)
    return std::nullopt;
  if (!Terms.ScaledIndices.empty())
    std::tie(From.Index, From.Stride) = Terms.ScaledIndices[0];
  return From;
}

static bool isWordCopy(const Instruction &I) {
  const auto *Copy = dyn_cast<MemTransferInst>(&I);
  const auto *Bytes = Copy ? dyn_cast<ConstantInt>(Copy->getLength()) : nullptr;
  return Bytes && Bytes->getValue().ule(MaxCopiedBytes) &&
         Bytes->getZExtValue() % 4 == 0;
}

/// Lists the accesses, unless one of the uses would keep the slot in memory.
static std::optional<StackSlot> analyze(AllocaInst &Alloca) {
  std::optional<TypeSize> Size =
      Alloca.getAllocationSize(Alloca.getDataLayout());
  if (!Size || !Alloca.isStaticAlloca())
    return std::nullopt;
  StackSlot Slot{&Alloca, int64_t(Size->getFixedValue()), {}, {}};
  SmallPtrSet<Value *, 4> Joins;
  SmallVector<std::pair<Value *, Place>> Pending{{&Alloca, {}}};
  while (!Pending.empty()) {
    auto [Pointer, At] = Pending.pop_back_val();
    if (At.Index && (At.Joined || !At.Stride ||
                     uint64_t(Slot.Bytes / At.Stride) > MaxChoices))
      return std::nullopt;
    for (Use &U : Pointer->uses()) {
      auto *I = cast<Instruction>(U.getUser());
      if (I->isVolatile() || I->isAtomic())
        return std::nullopt;
      if (auto *GEP = dyn_cast<GetElementPtrInst>(I)) {
        std::optional<Place> Next = advance(At, *GEP);
        if (!Next)
          return std::nullopt;
        Pending.emplace_back(GEP, *Next);
      } else if (isa<AddrSpaceCastInst>(I)) {
        Pending.emplace_back(I, At);
      } else if (isa<PHINode, SelectInst>(I) && !At.Index) {
        if (Joins.insert(I).second)
          Pending.emplace_back(I, Place{0, nullptr, 0, /*Joined=*/true});
      } else if (isa<LoadInst>(I) ||
                 (isa<StoreInst>(I) &&
                  U.getOperandNo() == StoreInst::getPointerOperandIndex())) {
        Slot.Accesses.push_back({I, At});
      } else if (isa<MemIntrinsic>(I) && (At.Index || At.Joined)) {
        if (!isWordCopy(*I))
          return std::nullopt;
        Slot.Copies.push_back(cast<MemTransferInst>(I));
      } else if (auto *Transfer = dyn_cast<MemIntrinsic>(I)) {
        if (!isa<ConstantInt>(Transfer->getLength()))
          return std::nullopt;
      } else if (!I->isLifetimeStartOrEnd()) {
        return std::nullopt;
      }
    }
  }
  return Slot;
}

/// The slots that buffer pointers are loaded from or stored to.
static SmallVector<StackSlot> findSlots(Function &F) {
  SmallSetVector<AllocaInst *, 8> Allocas;
  for (Instruction &I : instructions(F))
    if (movesBufferPointer(I))
      if (auto *Alloca = dyn_cast<AllocaInst>(
              getUnderlyingObject(getLoadStorePointerOperand(&I))))
        Allocas.insert(Alloca);
  SmallVector<StackSlot> Slots;
  for (AllocaInst *Alloca : Allocas)
    if (std::optional<StackSlot> Slot = analyze(*Alloca))
      Slots.push_back(std::move(*Slot));
  return Slots;
}

static void replaceAccess(Instruction &I, Value *Loaded) {
  if (isa<LoadInst>(I))
    I.replaceAllUsesWith(Loaded);
  Value *Pointer = getLoadStorePointerOperand(&I);
  I.eraseFromParent();
  if (auto *GEP = dyn_cast<GetElementPtrInst>(Pointer); GEP && GEP->use_empty())
    GEP->eraseFromParent();
}

static void expandCopy(MemTransferInst &Copy) {
  Builder B(Copy);
  ValueList Words;
  for (uint64_t Number : seq(Copy.getLengthInBytes()->getZExtValue() / 4))
    Words.push_back(B.CreateAlignedLoad(
        B.getInt32Ty(), pointInto(B, Copy.getRawSource(), 4 * Number),
        commonAlignment(Copy.getSourceAlign().valueOrOne(), 4 * Number)));
  for (auto [Number, Word] : enumerate(Words))
    B.CreateAlignedStore(
        Word, pointInto(B, Copy.getRawDest(), 4 * Number),
        commonAlignment(Copy.getDestAlign().valueOrOne(), 4 * Number));
  Copy.eraseFromParent();
}

/// Accesses every place that the index could pick.
static void expandIndex(const StackSlot &Slot, Instruction &I, const Place &At,
                        Value *Index) {
  Builder B(I);
  Type *Ty = getLoadStoreType(&I);
  int64_t Bytes = I.getDataLayout().getTypeStoreSize(Ty);
  Index = B.CreateSExtOrTrunc(Index, B.getInt32Ty());
  Value *Loaded = nullptr;
  for (int64_t Position = mod(At.Constant, At.Stride);
       Position + Bytes <= Slot.Bytes; Position += At.Stride) {
    Value *Address = pointInto(B, Slot.Alloca, Position);
    Align Alignment = commonAlignment(Slot.Alloca->getAlign(), Position);
    Value *Old = B.CreateAlignedLoad(Ty, Address, Alignment);
    Value *Picked =
        B.CreateICmpEQ(Index, B.getInt32((Position - At.Constant) / At.Stride));
    if (isa<StoreInst>(I))
      B.CreateAlignedStore(B.CreateSelect(Picked, I.getOperand(0), Old),
                           Address, Alignment);
    else
      Loaded = Loaded ? B.CreateSelect(Picked, Old, Loaded) : Old;
  }
  replaceAccess(I, Loaded ? Loaded : PoisonValue::get(Ty));
}

static void expandIndices(ArrayRef<StackSlot> Slots) {
  // An index may itself be loaded by an access that is replaced.
  DenseMap<Instruction *, WeakTrackingVH> Indices;
  for (const StackSlot &Slot : Slots)
    for (auto [I, At] : Slot.Accesses)
      Indices[I] = At.Index;
  for (const StackSlot &Slot : Slots)
    for (auto [I, At] : Slot.Accesses)
      if (At.Index)
        expandIndex(Slot, *I, At, Indices[I]);
}

/// Returns the pointer that is put together from the loaded words, if any.
static Value *accessWords(Instruction &I) {
  Builder B(I);
  Type *Ty = getLoadStoreType(&I);
  ValueList Words;
  if (isa<StoreInst>(I))
    Words = toWords(B, I.getOperand(0));
  for (unsigned Number :
       seq<unsigned>(I.getDataLayout().getTypeStoreSize(Ty) / 4)) {
    Value *Address = pointInto(B, getLoadStorePointerOperand(&I), 4 * Number);
    Align Alignment = commonAlignment(getLoadStoreAlignment(&I), 4 * Number);
    if (isa<StoreInst>(I))
      B.CreateAlignedStore(Words[Number], Address, Alignment);
    else
      Words.push_back(B.CreateAlignedLoad(B.getInt32Ty(), Address, Alignment));
  }
  Value *Loaded = isa<LoadInst>(I) ? fromWords(B, Words, Ty) : nullptr;
  replaceAccess(I, Loaded);
  return Loaded;
}

/// Where the words of a pointer turn out to be those of another, or those of a
/// descriptor, goes back to that, which alias analysis can follow.
static void restorePointer(IntToPtrInst &Cast) {
  Builder B(Cast);
  ValueList Words = toWords(B, &Cast);
  Value *Pointer = findPointer(Words, Cast.getType());
  if (!Pointer && Cast.getAddressSpace() == AMDGPUAS::BUFFER_FAT_POINTER)
    if (Value *Descriptor = findPointer(ArrayRef(Words).drop_front(),
                                        getDescriptorType(B.getContext())))
      Pointer = B.CreatePtrAdd(
          B.CreateAddrSpaceCast(Descriptor, Cast.getType()), Words[0]);
  if (Pointer) {
    Cast.replaceAllUsesWith(Pointer);
    RecursivelyDeleteTriviallyDeadInstructions(&Cast);
  }
}

static bool promoteSlots(Function &F, FunctionAnalysisManager &Analyses) {
  SmallVector<StackSlot> Slots = findSlots(F);
  if (Slots.empty())
    return false;
  auto RunSROA = [&] {
    Analyses.invalidate(F, PreservedAnalyses::allInSet<CFGAnalyses>());
    SROAPass(SROAOptions::ModifyCFG).run(F, Analyses);
    Analyses.invalidate(F, PreservedAnalyses::none());
  };
  // A copy, or an access through a select, may belong to two slots.
  SmallSetVector<MemTransferInst *, 8> Copies;
  for (const StackSlot &Slot : Slots)
    Copies.insert_range(Slot.Copies);
  for (MemTransferInst *Copy : Copies)
    expandCopy(*Copy);
  expandIndices(findSlots(F));
  RunSROA();

  SmallSetVector<Instruction *, 8> Remaining;
  for (const StackSlot &Slot : findSlots(F))
    for (auto [I, At] : Slot.Accesses)
      if (isBufferPointer(getLoadStoreType(I)))
        Remaining.insert(I);
  SmallVector<WeakVH> Assembled;
  for (Instruction *I : Remaining)
    Assembled.push_back(accessWords(*I));
  if (!Assembled.empty())
    RunSROA();
  for (Value *Pointer : Assembled)
    if (auto *Cast = dyn_cast_or_null<IntToPtrInst>(Pointer))
      restorePointer(*Cast);
  return true;
}

static bool isPlainPointerStore(const Instruction &I) {
  const auto *Store = dyn_cast<StoreInst>(&I);
  return Store && isBufferPointer(Store->getValueOperand()->getType()) &&
         Store->isSimple() && !isFatPointer(Store->getPointerOperandType());
}

/// The part of a stored pointer that \p Load reads, or null.
static Value *findStoredPart(LoadInst &Load, MemorySSA &Memory) {
  const DataLayout &DL = Load.getDataLayout();
  Type *Ty = Load.getType();
  if (!Load.isSimple() || isFatPointer(Load.getPointerOperandType()) ||
      Ty->isAggregateType() || !Memory.getMemoryAccess(&Load))
    return nullptr;
  auto *Def =
      dyn_cast<MemoryDef>(Memory.getWalker()->getClobberingMemoryAccess(&Load));
  if (!Def || !Def->getMemoryInst() ||
      !isPlainPointerStore(*Def->getMemoryInst()))
    return nullptr;
  auto *Store = cast<StoreInst>(Def->getMemoryInst());
  Value *Stored = Store->getValueOperand();
  std::optional<int64_t> Position =
      Load.getPointerOperand()->getPointerOffsetFrom(Store->getPointerOperand(),
                                                     DL);
  int64_t Bytes = DL.getTypeStoreSize(Ty);
  if (!Position || *Position < 0 || Stored->getType() == Ty ||
      uint64_t(*Position + Bytes) > DL.getTypeStoreSize(Stored->getType()) ||
      (*Position % 4 && *Position % 4 + Bytes > 4))
    return nullptr;
  Builder B(Load);
  return cutFrom(B, toWords(B, Stored), *Position, Ty);
}

static bool forwardParts(Function &F, FunctionAnalysisManager &Analyses) {
  if (none_of(instructions(F), isPlainPointerStore))
    return false;
  MemorySSA &Memory = Analyses.getResult<MemorySSAAnalysis>(F).getMSSA();
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Load = dyn_cast<LoadInst>(&I);
    if (Value *Part = Load ? findStoredPart(*Load, Memory) : nullptr) {
      Load->replaceAllUsesWith(Part);
      MemorySSAUpdater(&Memory).removeMemoryAccess(Load);
      Load->eraseFromParent();
      Changed = true;
    }
  }
  return Changed;
}

PreservedAnalyses
AMDGPUPromoteBufferPointersPass::run(Function &F,
                                     FunctionAnalysisManager &Analyses) {
  if (none_of(instructions(F), movesBufferPointer))
    return PreservedAnalyses::all();
  bool Changed = promoteSlots(F, Analyses);
  Changed |= forwardParts(F, Analyses);
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
