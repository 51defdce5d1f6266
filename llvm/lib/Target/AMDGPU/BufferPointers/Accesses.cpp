//===- Accesses.cpp -------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Turns loads, stores and atomics through fat pointers into buffer intrinsics.
///
/// An intrinsic has no ordering or scope. They travel as metadata to its memory
/// operand, from which the memory legalizer derives cache bits, waits and
/// invalidations just as it does for a global pointer.
//
//===----------------------------------------------------------------------===//

#include "Accesses.h"
#include "SIDefines.h"
#include "Utils/AMDGPUBaseInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::bufferptr;

static constexpr StringLiteral InBoundsKind = "amdgpu.buffer.in.bounds";
/// Empty, or the ordering, the ordering on failure and the scope.
static constexpr StringLiteral AccessKind = "amdgpu.buffer.access";

void bufferptr::markInBounds(Instruction &Access) {
  Value *Pointer = getLoadStorePointerOperand(&Access);
  if (isFatPointer(Pointer->getType()))
    Access.setMetadata(InBoundsKind, MDNode::get(Access.getContext(), {}));
}

bool bufferptr::isMarkedInBounds(const Instruction &Access) {
  return Access.hasMetadata(InBoundsKind);
}

void AMDGPU::describeBufferAccess(const CallBase &Call,
                                  TargetLowering::IntrinsicInfo &Info) {
  const MDNode *Node = Call.getMetadata(AccessKind);
  if (!Node)
    return;
  if (Node->getNumOperands() != 3) {
    Info.ssid = Call.getContext().getOrInsertSyncScopeID("exact-bounds");
    return;
  }
  auto Ordering = [&](unsigned Number) {
    return static_cast<AtomicOrdering>(
        mdconst::extract<ConstantInt>(Node->getOperand(Number))
            ->getZExtValue());
  };
  Info.order = Ordering(0);
  Info.failureOrder = Ordering(1);
  Info.ssid = Call.getContext().getOrInsertSyncScopeID(
      cast<MDString>(Node->getOperand(2))->getString());
}

namespace {
/// One buffer instruction.
struct Operation {
  /// The intrinsic's name, after `raw.ptr.` or the like.
  std::string Name;
  Type *Ty;
  ValueList Data;
  Align Alignment;
  /// It orders other accesses, so it must seem to touch all memory. The forms
  /// that take the descriptor as a vector do.
  bool Orders = false;
};
} // namespace

static CallInst *emitOperation(IRBuilderBase &B, const Operation &Op,
                               const FatPointer &P, const Instruction &Origin) {
  ValueList Args(Op.Data);
  Args.push_back(Op.Orders
                     ? partsToStorage(B, P.Descriptor, P.Descriptor->getType())
                     : P.Descriptor);
  if (P.Index)
    Args.push_back(P.Index);
  uint32_t Policy = Origin.isVolatile() ? AMDGPU::CPol::VOLATILE : 0;
  Args.append({P.Offset, /*soffset=*/B.getInt32(0), B.getInt32(Policy)});

  std::string Name = (Twine("llvm.amdgcn.") + (P.Index ? "struct." : "raw.") +
                      (Op.Orders ? "" : "ptr.") + Op.Name)
                         .str();
  CallInst *Call =
      B.CreateIntrinsic(Intrinsic::lookupIntrinsicID(Name), Op.Ty, Args);
  LLVMContext &Context = B.getContext();
  Call->copyMetadata(Origin, {LLVMContext::MD_nontemporal, LLVMContext::MD_mmra,
                              LLVMContext::MD_invariant_load,
                              LLVMContext::MD_pcsections,
                              Context.getMDKindID("amdgpu.last.use")});
  Call->setMetadata(AccessKind, MDNode::get(Context, {}));
  if (!Op.Orders) {
    AAMDNodes Aliasing = Origin.getAAMetadata();
    Aliasing.TBAAStruct = nullptr;
    Call->setAAMetadata(Aliasing);
    Call->addParamAttr(Op.Data.size(),
                       Attribute::getWithAlignment(Context, Op.Alignment));
  }
  return Call;
}

/// The inverse of cutFrom. A word that has nothing in it yet is null.
static void pasteInto(IRBuilderBase &B, MutableArrayRef<Value *> Words,
                      uint64_t Position, Value *V) {
  // Poison would spread to the other bytes of the word.
  if (isa<UndefValue>(V))
    V = Constant::getNullValue(V->getType());
  for (auto [Own, Word] : zip(toWords(B, V), Words.drop_front(Position / 4))) {
    Value *Shifted = Position % 4 ? B.CreateShl(Own, Position % 4 * 8) : Own;
    Word = Word ? B.CreateOr(Word, Shifted) : Shifted;
  }
}

static Value *addToOffset(IRBuilderBase &B, Value *Offset, uint32_t Addend) {
  if (!Addend)
    return Offset;
  auto [Variable, Constant] = peelConstant(Offset);
  Constant += Addend;
  if (!Variable || !Constant)
    return Variable ? Variable : B.getInt32(Constant);
  APInt Largest = computeKnownBits(Variable, getLayout(B)).getMaxValue();
  return B.CreateAdd(Variable, B.getInt32(Constant), "",
                     isUInt<32>(Largest.getZExtValue() + Constant));
}

/// The scalar cache does not see stores, even those of the same wave.
static bool readsConstantMemory(const Instruction &Load, Value *Descriptor) {
  if (Load.hasMetadata(LLVMContext::MD_invariant_load))
    return true;
  const Value *Object = getUnderlyingObject(Descriptor);
  if (const auto *Arg = dyn_cast<Argument>(Object);
      Arg && AMDGPU::isKernel(*Arg->getParent()) && Arg->hasNoAliasAttr() &&
      Arg->onlyReadsMemory())
    return true;
  return AMDGPU::isConstantAddressSpace(
      Object->getType()->getPointerAddressSpace());
}

void bufferptr::emitRun(const Run &R, PointerLookup Lookup,
                        SmallVectorImpl<RawAccess> &Emitted) {
  Instruction &Place = *R.Place.Access;
  Builder B(Place);
  const FatPointer P = Lookup(getLoadStorePointerOperand(&Place));
  bool IsLoad = isa<LoadInst>(Place);

  ValueList Words(divideCeil(R.Bytes, 4));
  for (auto [Access, Position] : R.Members) {
    if (Access != &Place) {
      Place.setAAMetadata(Place.getAAMetadata().merge(Access->getAAMetadata()));
      for (unsigned Kind : {unsigned(LLVMContext::MD_invariant_load),
                            B.getContext().getMDKindID("amdgpu.last.use")})
        if (!Access->hasMetadata(Kind))
          Place.setMetadata(Kind, nullptr);
    }
    if (!IsLoad)
      pasteInto(B, Words, Position, Access->getOperand(0));
  }

  for (uint64_t Position = 0, Bytes; Position < R.Bytes; Position += Bytes) {
    Bytes = R.Members.size() > 1
                ? R.Bytes
                : R.Bounds.widestAccess(Position, R.Bytes - Position);
    Operation Op{IsLoad ? "buffer.load" : "buffer.store",
                 getPieceType(B, Bytes),
                 {},
                 commonAlignment(R.Bounds.Alignment, Position)};
    if (!IsLoad)
      Op.Data.push_back(cutFrom(B, Words, Position, Op.Ty));
    FatPointer Piece = P;
    Piece.Offset = addToOffset(B, P.Offset, Position - R.Place.Position);
    CallInst *Call = emitOperation(B, Op, Piece, Place);
    if (IsLoad)
      pasteInto(B, Words, Position, Call);
    if (!P.Index && !Place.isVolatile())
      Emitted.push_back({Call, unsigned(Bytes),
                         IsLoad && Bytes >= 4 && Op.Alignment >= 4 &&
                             !Place.hasMetadata(LLVMContext::MD_nontemporal) &&
                             readsConstantMemory(Place, P.Descriptor)});
  }

  if (IsLoad)
    for (auto [Access, Position] : R.Members)
      Access->replaceAllUsesWith(
          cutFrom(B, Words, Position, Access->getType()));
  for (auto [Access, Position] : R.Members)
    Access->eraseFromParent();
}

/// Empty for what the atomic expansion turns into a loop.
static StringRef getAtomicName(AtomicRMWInst::BinOp Op) {
  static constexpr std::pair<AtomicRMWInst::BinOp, StringLiteral> Names[] = {
      {AtomicRMWInst::Xchg, "swap"},
      {AtomicRMWInst::Add, "add"},
      {AtomicRMWInst::Sub, "sub"},
      {AtomicRMWInst::And, "and"},
      {AtomicRMWInst::Or, "or"},
      {AtomicRMWInst::Xor, "xor"},
      {AtomicRMWInst::Max, "smax"},
      {AtomicRMWInst::Min, "smin"},
      {AtomicRMWInst::UMax, "umax"},
      {AtomicRMWInst::UMin, "umin"},
      {AtomicRMWInst::FAdd, "fadd"},
      {AtomicRMWInst::FMax, "fmax"},
      {AtomicRMWInst::FMin, "fmin"},
      {AtomicRMWInst::UIncWrap, "inc"},
      {AtomicRMWInst::UDecWrap, "dec"},
      {AtomicRMWInst::USubCond, "cond.sub.u32"},
      {AtomicRMWInst::USubSat, "sub.clamp.u32"}};
  for (auto [Known, Name] : Names)
    if (Known == Op)
      return Name;
  return "";
}

static Align getAtomicAlignment(const Instruction &I) {
  if (const auto *RMW = dyn_cast<AtomicRMWInst>(&I))
    return RMW->getAlign();
  if (const auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
    return Exchange->getAlign();
  return getLoadStoreAlignment(&I);
}

bool bufferptr::checkAtomicSize(const Instruction &I) {
  uint64_t Bytes = MemoryLocation::get(&I).Size.getValue();
  if (Bytes <= 8 && getAtomicAlignment(I) >= Bytes)
    return true;
  diagnose(I, "a buffer atomic has at most 8 bytes, aligned to its size; this "
              "one has " +
                  Twine(Bytes) + ", aligned to " +
                  Twine(getAtomicAlignment(I).value()));
  return false;
}

/// Returns what stands for \p I, or null after an error.
static Value *emitAtomicCall(IRBuilderBase &B, Instruction &I,
                             const FatPointer &P) {
  if (!checkAtomicSize(I))
    return nullptr;
  unsigned Bytes = MemoryLocation::get(&I).Size.getValue();
  Operation Op{"", getPieceType(B, Bytes), {}, getAtomicAlignment(I)};
  auto Convert = [&](Value *V, Type *To) {
    return V->getType() == To ? V : cutFrom(B, toWords(B, V), 0, To);
  };

  AtomicOrdering Ordering, Failure = AtomicOrdering::NotAtomic;
  if (auto *Load = dyn_cast<LoadInst>(&I)) {
    Op.Name = "atomic.buffer.load";
    Ordering = Load->getOrdering();
  } else if (auto *Store = dyn_cast<StoreInst>(&I)) {
    Op.Name = "buffer.store";
    Op.Data = {Convert(Store->getValueOperand(), Op.Ty)};
    Ordering = Store->getOrdering();
  } else {
    auto *RMW = dyn_cast<AtomicRMWInst>(&I);
    StringRef Name = RMW ? getAtomicName(RMW->getOperation()) : "cmpswap";
    if (Name.empty() || Bytes < 4) {
      diagnose(I,
               "this atomic has no buffer instruction, and was not expanded");
      return nullptr;
    }
    Op.Name = ("buffer.atomic." + Name).str();
    Op.Ty = RMW && RMW->isFloatingPointOperation() ? I.getType()
                                                   : B.getIntNTy(8 * Bytes);
    // The new value comes first, and then what a cmpxchg expects.
    for (Value *Operand : reverse(drop_begin(I.operands())))
      Op.Data.push_back(Convert(Operand, Op.Ty));
    if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I)) {
      Ordering = Exchange->getSuccessOrdering();
      Failure = Exchange->getFailureOrdering();
    } else {
      Ordering = RMW->getOrdering();
    }
  }
  Op.Orders =
      isStrongerThanMonotonic(Ordering) || isStrongerThanMonotonic(Failure);

  CallInst *Call = emitOperation(B, Op, P, I);
  LLVMContext &Context = B.getContext();
  auto Encode = [&](AtomicOrdering O) {
    return ConstantAsMetadata::get(B.getInt32(static_cast<unsigned>(O)));
  };
  StringRef Scope = *Context.getSyncScopeName(*getAtomicSyncScopeID(&I));
  Call->setMetadata(AccessKind,
                    MDNode::get(Context, {Encode(Ordering), Encode(Failure),
                                          MDString::get(Context, Scope)}));

  if (!isa<AtomicCmpXchgInst>(I))
    return Convert(Call, I.getType());
  Value *Pair =
      B.CreateInsertValue(PoisonValue::get(I.getType()),
                          Convert(Call, I.getOperand(1)->getType()), 0);
  return B.CreateInsertValue(Pair, B.CreateICmpEQ(Call, Op.Data[1]), 1);
}

void bufferptr::emitAtomic(Instruction &I, const FatPointer &P) {
  Builder B(I);
  Value *Result = emitAtomicCall(B, I, P);
  if (!I.getType()->isVoidTy())
    I.replaceAllUsesWith(Result ? Result : PoisonValue::get(I.getType()));
  I.eraseFromParent();
}
