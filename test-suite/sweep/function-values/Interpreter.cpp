//===- Interpreter.cpp - Runs a kernel's IR for one work-item -------------===//
//
// A pointer is its offset in the region, as an i64. The stack lies behind the
// region, a slot for each object.
//
//===----------------------------------------------------------------------===//

#include "Interpreter.h"
#include "Bits.h"
#include "Operations.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::values;

namespace {
/// Methods that return a constant return null to give up the run.
class Interpreter {
public:
  Interpreter(const Function &Kernel, Inputs &Source)
      : DL(Kernel.getDataLayout()), Source(Source),
        Offset(Type::getInt64Ty(Kernel.getContext())),
        Nothing(PoisonValue::get(Offset)) {}

  Constant *call(const Function &F, ArrayRef<Constant *> Arguments);

  Case Result;

private:
  Constant *valueOf(Value *V) const;
  std::optional<uint64_t> locate(Constant *Pointer, Type *Ty, Align Alignment);
  Constant *load(const LoadInst &Load, Constant *Pointer);
  Constant *store(const StoreInst &Store, Constant *Value, Constant *Pointer);
  Constant *advance(const GetElementPtrInst &Step, ArrayRef<Constant *> Parts);
  Constant *execute(const Instruction &I);
  const BasicBlock *branch(const Instruction &Terminator);

  const DataLayout &DL;
  Inputs &Source;
  IntegerType *Offset;
  Constant *Nothing;
  DenseMap<const Value *, Constant *> Values;
  /// The size and the alignment of what each slot holds.
  std::vector<std::pair<uint64_t, Align>> Objects{Slots,
                                                  {SlotBytes, Align(256)}};
  unsigned StepsLeft = 5000;
};
} // namespace

Constant *Interpreter::valueOf(Value *V) const {
  if (isa<UndefValue>(V))
    return V->getType()->isPointerTy() ? Nothing
                                       : PoisonValue::get(V->getType());
  auto *Known = dyn_cast<Constant>(V);
  if (Known && Known->containsUndefElement())
    return Constant::replaceUndefsWith(
        Known, PoisonValue::get(V->getType()->getScalarType()));
  return Known ? Known : Values.lookup(V);
}

std::optional<uint64_t> Interpreter::locate(Constant *Pointer, Type *Ty,
                                            Align Alignment) {
  auto *Known = dyn_cast<ConstantInt>(Pointer);
  if (!Known || Known->uge(SlotBytes * Objects.size()))
    return std::nullopt;
  uint64_t Start = Known->getZExtValue();
  auto [Bytes, Aligned] = Objects[Start / SlotBytes];
  if (Start % SlotBytes + DL.getTypeStoreSize(Ty) > Bytes ||
      commonAlignment(Aligned, Start) < Alignment)
    return std::nullopt;
  return Start;
}

Constant *Interpreter::load(const LoadInst &Load, Constant *Pointer) {
  Type *Ty = Load.getType(), *Element = Ty->getScalarType();
  std::optional<uint64_t> Start = locate(Pointer, Ty, Load.getAlign());
  if (!Start)
    return nullptr;
  // An argument of an odd width is truncated from a wider integer.
  Type *Wanted = Load.hasOneUse() && isa<TruncInst>(Load.user_back())
                     ? Load.user_back()->getType()->getScalarType()
                     : Element;
  unsigned LaneBytes = DL.getTypeStoreSize(Element);
  KnownBits Bits(8 * DL.getTypeStoreSize(Ty));
  APInt Fresh;
  bool HasDrawn = false;
  for (unsigned Byte : seq(Bits.getBitWidth() / 8)) {
    if (Byte % LaneBytes == 0) {
      Fresh = Source.draw(Element);
      Fresh.insertBits(Source.draw(Wanted), 0);
    }
    std::optional<uint8_t> Content;
    if (auto Stored = Result.Written.find(*Start + Byte);
        Stored != Result.Written.end()) {
      Content = Stored->second;
    } else if (*Start < RegionBytes) {
      auto [Initial, IsNew] = Result.Read.try_emplace(
          *Start + Byte, Fresh.extractBitsAsZExtValue(8, Byte % LaneBytes * 8));
      Content = Initial->second;
      HasDrawn |= IsNew;
    }
    if (Content)
      Bits.insertBits(KnownBits::makeConstant(APInt(8, *Content)), 8 * Byte);
  }
  Constant *Loaded = fromBits(Ty, Bits);
  if (HasDrawn)
    Result.Drawn.push_back(Loaded);
  return Loaded;
}

Constant *Interpreter::store(const StoreInst &Store, Constant *Value,
                             Constant *Pointer) {
  Type *Ty = Value->getType();
  std::optional<uint64_t> Start = locate(Pointer, Ty, Store.getAlign());
  if (!Start)
    return nullptr;
  KnownBits Bits = toBits(Value);
  unsigned Bytes = Bits.getBitWidth() / 8;
  for (unsigned Byte : seq(Bytes)) {
    KnownBits Part = Bits.extractBits(8, 8 * Byte);
    Result.Written[*Start + Byte] =
        Part.isConstant() ? std::optional<uint8_t>(Part.One.getZExtValue())
                          : std::nullopt;
  }
  auto &NaNs = Result.NaNs;
  auto Overwritten = NaNs.lower_bound(*Start);
  if (Overwritten != NaNs.begin()) {
    auto [Before, Format] = *std::prev(Overwritten);
    if (Before + APFloat::getSizeInBits(*Format) / 8 > *Start)
      --Overwritten;
  }
  NaNs.erase(Overwritten, NaNs.lower_bound(*Start + Bytes));
  for (unsigned Lane : seq(countLanes(Ty)))
    if (getLane(Value, Lane)->isNaN())
      NaNs[*Start + Lane * Bytes / countLanes(Ty)] =
          &Ty->getScalarType()->getFltSemantics();
  return Nothing;
}

/// A pointer that leaves its slot is unknown, except for the region's own.
Constant *Interpreter::advance(const GetElementPtrInst &Step,
                               ArrayRef<Constant *> Parts) {
  if (!all_of(Parts, IsaPred<ConstantInt>))
    return Nothing;
  int64_t Base = cast<ConstantInt>(Parts[0])->getSExtValue(), Address = Base;
  auto Level = gep_type_begin(Step);
  for (Constant *Index : Parts.drop_front()) {
    const APInt &Count = Index->getUniqueInteger();
    if (!Count.isSignedIntN(16) ||
        (Count.isNegative() && Step.hasNoUnsignedWrap()))
      return Nothing;
    StructType *Record = Level.getStructTypeOrNull();
    Address +=
        Record
            ? DL.getStructLayout(Record)->getElementOffset(Count.getZExtValue())
            : Count.getSExtValue() *
                  Level.getSequentialElementStride(DL).getFixedValue();
    ++Level;
  }
  return !Base || Address / SlotBytes == Base / SlotBytes
             ? ConstantInt::get(Offset, Address)
             : Nothing;
}

Constant *Interpreter::execute(const Instruction &I) {
  auto *Call = dyn_cast<CallInst>(&I);
  auto Operands = to_vector(map_range(Call ? Call->args() : I.operands(),
                                      [&](Value *V) { return valueOf(V); }));
  if (Call && !Call->getIntrinsicID())
    return call(*Call->getCalledFunction(), Operands);
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return load(*Load, Operands[0]);
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return store(*Store, Operands[0], Operands[1]);
  if (auto *Step = dyn_cast<GetElementPtrInst>(&I))
    return advance(*Step, Operands);
  if (auto *Object = dyn_cast<AllocaInst>(&I)) {
    Objects.emplace_back(
        std::min<uint64_t>(*Object->getAllocationSize(DL), SlotBytes),
        Object->getAlign());
    return ConstantInt::get(Offset, (Objects.size() - 1) * SlotBytes);
  }
  if (auto *Cast = dyn_cast<AddrSpaceCastInst>(&I))
    return Cast->getDestAddressSpace() == AMDGPUAS::PRIVATE_ADDRESS
               ? Nothing
               : Operands[0];
  if (I.getType()->isPointerTy() && isa<SelectInst>(I))
    return isa<UndefValue>(Operands[0])
               ? Nothing
               : Operands[1 + Operands[0]->isNullValue()];

  Constant *Value = evaluate(I, Operands);
  bool IsUndefined = I.isIntDivRem() && (isa<UndefValue>(Value) ||
                                         Value->containsUndefOrPoisonElement());
  return IsUndefined ? nullptr : Value;
}

const BasicBlock *Interpreter::branch(const Instruction &Terminator) {
  auto *Branch = dyn_cast<BranchInst>(&Terminator);
  if (Branch && Branch->isUnconditional())
    return Branch->getSuccessor(0);
  if (isa<UnreachableInst>(Terminator))
    return nullptr;
  auto *Choice = dyn_cast<ConstantInt>(valueOf(Terminator.getOperand(0)));
  if (!Choice)
    return nullptr;
  if (Branch)
    return Branch->getSuccessor(Choice->isZero());
  return cast<SwitchInst>(Terminator).findCaseValue(Choice)->getCaseSuccessor();
}

Constant *Interpreter::call(const Function &F, ArrayRef<Constant *> Arguments) {
  for (auto [Parameter, Argument] : zip_equal(F.args(), Arguments))
    Values[&Parameter] = Argument;
  for (const BasicBlock *Block = &F.front();;) {
    for (const Instruction &I :
         make_range(Block->getFirstNonPHIIt(), std::prev(Block->end()))) {
      Constant *Value = execute(I);
      if (!Value || !--StepsLeft)
        return nullptr;
      Values[&I] = Value;
    }
    if (auto *Return = dyn_cast<ReturnInst>(&Block->back()))
      return Return->getNumOperands() ? valueOf(Return->getOperand(0))
                                      : Nothing;
    const BasicBlock *Next = branch(Block->back());
    if (!Next || !--StepsLeft)
      return nullptr;
    auto Incoming = to_vector(map_range(Next->phis(), [&](const PHINode &Phi) {
      return valueOf(Phi.getIncomingValueForBlock(Block));
    }));
    for (auto [Phi, Value] : zip(Next->phis(), Incoming))
      Values[&Phi] = Value;
    Block = Next;
  }
}

std::optional<Case> values::interpret(const Function &Kernel, Inputs &Source) {
  Interpreter Run(Kernel, Source);
  if (!Run.call(Kernel,
                ConstantInt::get(Type::getInt64Ty(Kernel.getContext()), 0)))
    return std::nullopt;
  auto DropStack = [](auto &Map) {
    Map.erase(Map.lower_bound(RegionBytes), Map.end());
  };
  DropStack(Run.Result.Written);
  DropStack(Run.Result.NaNs);
  return std::move(Run.Result);
}
