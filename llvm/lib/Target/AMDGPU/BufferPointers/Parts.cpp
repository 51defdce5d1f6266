//===- Parts.cpp ----------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The layout of fat pointers, and conversions between values and their words.
//
//===----------------------------------------------------------------------===//

#include "Parts.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::bufferptr;
using namespace llvm::PatternMatch;

static constexpr unsigned DescriptorWords = 4;

SmallVector<Part> bufferptr::getMembers(Type *Ty, const DataLayout &DL) {
  SmallVector<Part> Members;
  if (auto *Struct = dyn_cast<StructType>(Ty)) {
    const StructLayout *Layout = DL.getStructLayout(Struct);
    for (auto [Number, Member] : enumerate(Struct->elements()))
      Members.push_back({Member, Layout->getElementOffset(Number)});
    return Members;
  }
  // Only an array pads its elements.
  Type *Element = Ty->getContainedType(0);
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  uint64_t Stride =
      Vector ? DL.getTypeStoreSize(Element) : DL.getTypeAllocSize(Element);
  uint64_t Count =
      Vector ? Vector->getNumElements() : Ty->getArrayNumElements();
  for (uint64_t Number : seq(Count))
    Members.push_back({Element, Number * Stride});
  return Members;
}

SmallVector<Part> bufferptr::getParts(Type *Ty, const DataLayout &DL) {
  if (!holdsFatPointer(Ty))
    return {{Ty, 0}};
  if (Ty->isPointerTy()) {
    Type *Descriptor = getDescriptorType(Ty->getContext());
    Type *Word = Type::getInt32Ty(Ty->getContext());
    if (Ty->getPointerAddressSpace() == AMDGPUAS::BUFFER_FAT_POINTER)
      return {{Descriptor, 4}, {Word, 0}};
    return {{Descriptor, 8}, {Word, 0}, {Word, 4}};
  }
  SmallVector<Part> Parts;
  for (Part Member : getMembers(Ty, DL))
    for (Part Inner : getParts(Member.Ty, DL))
      Parts.push_back({Inner.Ty, Member.Position + Inner.Position});
  return Parts;
}

Type *bufferptr::getRegisterType(Type *Ty, const DataLayout &DL) {
  if (!holdsFatPointer(Ty))
    return Ty;
  return StructType::get(
      Ty->getContext(),
      map_to_vector(getParts(Ty, DL), [](Part P) { return P.Ty; }));
}

static unsigned countWords(Type *Ty, const DataLayout &DL) {
  return divideCeil(DL.getTypeSizeInBits(Ty).getFixedValue(), 32);
}

static Type *getWordsType(LLVMContext &Context, unsigned Count) {
  Type *Word = Type::getInt32Ty(Context);
  return Count == 1 ? Word : FixedVectorType::get(Word, Count);
}

Type *bufferptr::getStorageType(Type *Ty, const DataLayout &DL) {
  if (!holds(Ty, isBufferPointer))
    return Ty;
  if (auto *Array = dyn_cast<ArrayType>(Ty))
    return ArrayType::get(getStorageType(Array->getElementType(), DL),
                          Array->getNumElements());
  if (auto *Struct = dyn_cast<StructType>(Ty)) {
    auto Members = map_to_vector(Struct->elements(), [&](Type *Member) {
      return getStorageType(Member, DL);
    });
    return StructType::get(Ty->getContext(), Members, Struct->isPacked());
  }
  return getWordsType(Ty->getContext(), countWords(Ty, DL));
}

/// The type without pointers that \p Ty is widened to, to fill whole words.
static Type *getPaddedType(Type *Ty, const DataLayout &DL) {
  if (Ty->isPtrOrPtrVectorTy())
    return DL.getIntPtrType(Ty);
  unsigned Bits = 32 * countWords(Ty, DL);
  unsigned ElementBits = Ty->getScalarSizeInBits();
  if (Bits == DL.getTypeSizeInBits(Ty))
    return Ty;
  if (Ty->isVectorTy() && (ElementBits == 8 || ElementBits == 16))
    return FixedVectorType::get(Ty->getScalarType(), Bits / ElementBits);
  return IntegerType::get(Ty->getContext(), Bits);
}

/// Drops the last elements of a vector, or appends zeros.
static Value *resizeVector(IRBuilderBase &B, Value *V, Type *To) {
  int Old = cast<FixedVectorType>(V->getType())->getNumElements();
  SmallVector<int> Mask;
  for (int Number : seq<int>(cast<FixedVectorType>(To)->getNumElements()))
    Mask.push_back(std::min(Number, Old));
  return B.CreateShuffleVector(V, Constant::getNullValue(V->getType()), Mask);
}

Value *bufferptr::getLane(IRBuilderBase &B, Value *V, unsigned Number) {
  if (!V->getType()->isVectorTy())
    return V;
  if (Value *Known = findScalarElement(V, Number))
    return Known;
  return B.CreateExtractElement(V, B.getInt32(Number));
}

ValueList bufferptr::toWords(IRBuilderBase &B, Value *V) {
  const DataLayout &DL = getLayout(B);
  Type *Ty = V->getType();
  Type *Padded = getPaddedType(Ty, DL);
  if (Ty->isPtrOrPtrVectorTy()) {
    Value *Bits;
    V = match(V, m_IntToPtr(m_Value(Bits))) && Bits->getType() == Padded
            ? Bits
            : B.CreatePtrToInt(V, Padded);
  } else if (Padded != Ty && Padded->isVectorTy()) {
    V = resizeVector(B, V, Padded);
  } else if (Padded != Ty) {
    V = B.CreateBitCast(V, B.getIntNTy(DL.getTypeSizeInBits(Ty)));
    V = B.CreateZExt(V, Padded);
  }
  unsigned Count = countWords(Ty, DL);
  if (auto *Cast = dyn_cast<BitCastInst>(V))
    V = Cast->getOperand(0);
  V = B.CreateBitCast(V, getWordsType(B.getContext(), Count));
  ValueList Words;
  for (unsigned Number : seq(Count))
    Words.push_back(getLane(B, V, Number));
  return Words;
}

/// The value that \p Words were all cut from, in order, if there is one.
static Value *findWhole(ArrayRef<Value *> Words) {
  Value *Whole = nullptr;
  for (auto [Number, Word] : enumerate(Words)) {
    Value *Source;
    if (!match(Word, m_ExtractElt(m_Value(Source), m_SpecificInt(Number))) ||
        Source->getType() != getWordsType(Word->getContext(), Words.size()))
      return nullptr;
    if (auto *Cast = dyn_cast<BitCastInst>(Source))
      Source = Cast->getOperand(0);
    if (Whole && Whole != Source)
      return nullptr;
    Whole = Source;
  }
  return Whole;
}

Value *bufferptr::findPointer(ArrayRef<Value *> Words, Type *Ty) {
  auto *Bits = dyn_cast_or_null<PtrToIntInst>(findWhole(Words));
  return Bits && Bits->getSrcTy() == Ty ? Bits->getPointerOperand() : nullptr;
}

Value *bufferptr::fromWords(IRBuilderBase &B, ArrayRef<Value *> Words,
                            Type *Ty) {
  const DataLayout &DL = getLayout(B);
  if (Value *Pointer = findPointer(Words, Ty))
    return Pointer;
  Value *V = Words.size() == 1 ? Words[0] : findWhole(Words);
  if (!V) {
    V = PoisonValue::get(getWordsType(B.getContext(), Words.size()));
    for (auto [Number, Word] : enumerate(Words))
      V = B.CreateInsertElement(V, Word, B.getInt32(Number));
  }

  Type *Padded = getPaddedType(Ty, DL);
  V = B.CreateBitCast(V, Padded);
  if (Ty->isPtrOrPtrVectorTy())
    return B.CreateIntToPtr(V, Ty);
  if (Padded == Ty)
    return V;
  if (Padded->isVectorTy())
    return resizeVector(B, V, Ty);
  V = B.CreateTrunc(V, B.getIntNTy(DL.getTypeSizeInBits(Ty)));
  return B.CreateBitCast(V, Ty);
}

Type *bufferptr::getPieceType(IRBuilderBase &B, unsigned Bytes) {
  if (Bytes <= 4)
    return B.getIntNTy(8 * Bytes);
  return FixedVectorType::get(B.getInt32Ty(), Bytes / 4);
}

Value *bufferptr::cutFrom(IRBuilderBase &B, ArrayRef<Value *> Words,
                          uint64_t Position, Type *Ty) {
  uint64_t Count = divideCeil(getLayout(B).getTypeStoreSize(Ty), 4);
  ValueList Own(Words.slice(Position / 4, Count));
  if (Position % 4)
    Own[0] = B.CreateLShr(Own[0], Position % 4 * 8);
  auto *Widened = dyn_cast<ZExtInst>(Own[0]);
  if (Widened && Widened->getSrcTy()->getPrimitiveSizeInBits() ==
                     Ty->getPrimitiveSizeInBits())
    return B.CreateBitCast(Widened->getOperand(0), Ty);
  return fromWords(B, Own, Ty);
}

static Value *combineWords(IRBuilderBase &B, Instruction::BinaryOps Opcode,
                           Value *Left, Value *Right) {
  if (isa<Constant>(Left))
    std::swap(Left, Right);
  if (Right == ConstantExpr::getBinOpIdentity(Opcode, B.getInt32Ty()))
    return Left;
  if (Right == ConstantExpr::getBinOpAbsorber(Opcode, B.getInt32Ty()))
    return Right;
  return B.CreateBinOp(Opcode, Left, Right);
}

static Value *traceWord(IRBuilderBase &B, Value *V, int64_t Number,
                        unsigned Budget) {
  int64_t Bits = V->getType()->getIntegerBitWidth();
  if (Number < 0 || Number * 32 >= Bits)
    return B.getInt32(0);

  auto *I = dyn_cast<Instruction>(V);
  if (I && Budget && Bits % 32 == 0 && (Bits > 32 || isa<TruncInst>(I))) {
    auto Trace = [&](unsigned Operand, int64_t Word) {
      return traceWord(B, I->getOperand(Operand), Word, Budget - 1);
    };
    uint64_t Shift;
    if (isa<ZExtInst, TruncInst>(I))
      return Trace(0, Number);
    if (match(I, m_LogicalShift(m_Value(), m_ConstantInt(Shift))) &&
        Shift % 32 == 0)
      return Trace(0, I->getOpcode() == Instruction::Shl ? Number - Shift / 32
                                                         : Number + Shift / 32);
    if (I->isBitwiseLogicOp()) {
      Value *Left = Trace(0, Number);
      return combineWords(B, cast<BinaryOperator>(I)->getOpcode(), Left,
                          Trace(1, Number));
    }
  }
  Value *Word = toWords(B, V)[Number], *Source;
  uint64_t Lane;
  if (Budget &&
      match(Word,
            m_ExtractElt(m_BitCast(m_Value(Source)), m_ConstantInt(Lane))) &&
      Source != V && Source->getType()->isIntegerTy())
    return traceWord(B, Source, Lane, Budget - 1);
  if (Budget && Word != V && isa<TruncInst>(Word))
    return traceWord(B, Word, 0, Budget - 1);
  return Word;
}

Value *bufferptr::traceWord(IRBuilderBase &B, Value *V, unsigned Number) {
  return ::traceWord(B, V, Number, /*Budget=*/8);
}

ValueList bufferptr::toWords(IRBuilderBase &B, const FatPointer &P) {
  ValueList Words{P.Offset};
  if (P.Index)
    Words.push_back(P.Index);
  Words.append(toWords(B, P.Descriptor));
  return Words;
}

FatPointer bufferptr::pointerFromWords(IRBuilderBase &B,
                                       ArrayRef<Value *> Words) {
  return {fromWords(B, Words.take_back(DescriptorWords),
                    getDescriptorType(B.getContext())),
          Words[0], Words.size() > DescriptorWords + 1 ? Words[1] : nullptr};
}

ValueList bufferptr::partsFromStorage(IRBuilderBase &B, Value *Stored,
                                      Type *Ty) {
  const DataLayout &DL = getLayout(B);
  if (Stored->getType() == Ty)
    return {Stored};
  ValueList Parts;
  if (Ty->isAggregateType()) {
    Value *Whole = PoisonValue::get(Ty);
    for (auto [Number, Member] : enumerate(getMembers(Ty, DL))) {
      Parts.append(
          partsFromStorage(B, B.CreateExtractValue(Stored, Number), Member.Ty));
      if (!holdsFatPointer(Ty))
        Whole = B.CreateInsertValue(Whole, Parts.back(), Number);
    }
    return holdsFatPointer(Ty) ? Parts : ValueList{Whole};
  }
  ValueList Words = toWords(B, Stored);
  if (!holdsFatPointer(Ty))
    return {fromWords(B, Words, Ty)};
  unsigned Each = countWords(Ty->getScalarType(), DL);
  for (ArrayRef Rest = Words; !Rest.empty(); Rest = Rest.drop_front(Each))
    Parts.append(pointerFromWords(B, Rest.take_front(Each)).parts());
  return Parts;
}

Value *bufferptr::partsToStorage(IRBuilderBase &B, ArrayRef<Value *> Parts,
                                 Type *Ty) {
  const DataLayout &DL = getLayout(B);
  Type *Storage = getStorageType(Ty, DL);
  if (Storage == Ty)
    return Parts[0];
  if (Ty->isAggregateType()) {
    Value *Stored = PoisonValue::get(Storage);
    for (auto [Number, Member] : enumerate(getMembers(Ty, DL))) {
      ValueList Inner;
      if (holdsFatPointer(Ty)) {
        Inner.assign(Parts.take_front(getParts(Member.Ty, DL).size()));
        Parts = Parts.drop_front(Inner.size());
      } else {
        Inner.push_back(B.CreateExtractValue(Parts[0], Number));
      }
      Stored = B.CreateInsertValue(Stored, partsToStorage(B, Inner, Member.Ty),
                                   Number);
    }
    return Stored;
  }
  if (!holdsFatPointer(Ty))
    return fromWords(B, toWords(B, Parts[0]), Storage);
  ValueList Words;
  unsigned Each = getParts(Ty->getScalarType(), DL).size();
  for (; !Parts.empty(); Parts = Parts.drop_front(Each))
    Words.append(toWords(B, FatPointer::fromParts(Parts.take_front(Each))));
  return fromWords(B, Words, Storage);
}

OffsetTerms bufferptr::getOffsetTerms(const GEPOperator &GEP,
                                      const DataLayout &DL) {
  OffsetTerms Terms;
  for (auto It = gep_type_begin(GEP); It != gep_type_end(GEP); ++It) {
    Value *Index = It.getOperand();
    const APInt *Known;
    if (StructType *Struct = It.getStructTypeOrNull())
      Terms.Constant += DL.getStructLayout(Struct)->getElementOffset(
          cast<Constant>(Index)->getUniqueInteger().getZExtValue());
    else if (match(Index, m_APInt(Known)))
      Terms.Constant += Known->sextOrTrunc(64).getZExtValue() *
                        It.getSequentialElementStride(DL);
    else
      Terms.ScaledIndices.emplace_back(Index,
                                       It.getSequentialElementStride(DL));
  }
  return Terms;
}

Value *bufferptr::pointInto(IRBuilderBase &B, Value *Pointer, uint64_t Bytes) {
  if (!Bytes)
    return Pointer;
  // An access through a fat pointer may start before its buffer and wrap.
  bool MayWrap = isFatPointer(Pointer->getType()) && !isInBoundsGEP(Pointer);
  GEPNoWrapFlags Flags =
      MayWrap ? GEPNoWrapFlags::none()
              : GEPNoWrapFlags::inBounds() | GEPNoWrapFlags::noUnsignedWrap();
  Value *Distance =
      ConstantInt::get(getLayout(B).getIndexType(Pointer->getType()), Bytes);
  // Not folded: the splitter takes no constant expressions.
  return B.Insert(
      GetElementPtrInst::Create(B.getInt8Ty(), Pointer, Distance, Flags));
}

void bufferptr::diagnose(const Instruction &I, const Twine &Message) {
  I.getContext().diagnose(
      DiagnosticInfoUnsupported(*I.getFunction(), Message, I.getDebugLoc()));
}
