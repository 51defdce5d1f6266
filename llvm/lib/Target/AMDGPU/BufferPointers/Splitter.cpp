//===- Splitter.cpp -------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The parts of constants, arguments and instructions other than calls.
//
//===----------------------------------------------------------------------===//

#include "Splitter.h"
#include "Bounds.h"
#include "Resources.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::bufferptr;
using namespace llvm::PatternMatch;

static unsigned countLanes(const Type *Ty) {
  const auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return Vector ? Vector->getNumElements() : 1;
}

ValueList Splitter::parts(Value *V) {
  Type *Ty = V->getType();
  if (!holdsFatPointer(Ty))
    return {V};
  auto *C = dyn_cast<Constant>(V);
  if (!C) {
    const auto &Known = PartsOf.at(V);
    return ValueList(Known.begin(), Known.end());
  }
  ValueList Parts;
  if (Ty->isPointerTy()) {
    for (Part P : getParts(Ty, DL))
      Parts.push_back(isa<PoisonValue>(C) ? PoisonValue::get(P.Ty)
                                          : Constant::getNullValue(P.Ty));
    return Parts;
  }
  for (unsigned Number : seq<unsigned>(getMembers(Ty, DL).size()))
    Parts.append(parts(C->getAggregateElement(Number)));
  return Parts;
}

void Splitter::define(Instruction &I, ArrayRef<Value *> Parts) {
  if (holdsFatPointer(I.getType()))
    PartsOf[&I].assign(Parts.begin(), Parts.end());
  else if (!I.getType()->isVoidTy())
    I.replaceAllUsesWith(Parts[0]);
  Replaced.push_back(&I);
}

void Splitter::reject(Instruction &I, const Twine &Message) {
  diagnose(I, Message);
  if (I.isTerminator())
    B.CreateUnreachable();
  define(I, I.getType()->isVoidTy() ? ValueList()
                                    : parts(PoisonValue::get(I.getType())));
}

/// The pointers of a vector, or a pointer alone.
SmallVector<FatPointer> Splitter::lanes(Value *V) {
  ValueList Parts = parts(V);
  unsigned Each = Parts.size() / countLanes(V->getType());
  SmallVector<FatPointer> Lanes;
  for (ArrayRef Rest = Parts; !Rest.empty(); Rest = Rest.drop_front(Each))
    Lanes.push_back(FatPointer::fromParts(Rest.take_front(Each)));
  return Lanes;
}

/// Defines \p I, a vector or a scalar, from the parts of each of its lanes.
void Splitter::defineLanes(Instruction &I,
                           function_ref<ValueList(unsigned)> Lane) {
  ValueList Parts;
  for (unsigned Number : seq(countLanes(I.getType())))
    Parts.append(Lane(Number));
  if (!I.getType()->isVectorTy() || holdsFatPointer(I.getType()))
    return define(I, Parts);
  Value *Vector = PoisonValue::get(I.getType());
  for (auto [Number, Element] : enumerate(Parts))
    Vector = B.CreateInsertElement(Vector, Element, Number);
  define(I, Vector);
}

ValueList Splitter::select(Value *Condition, ArrayRef<Value *> True,
                           ArrayRef<Value *> False) {
  if (auto *Known = dyn_cast<ConstantInt>(Condition))
    return ValueList(Known->isOne() ? True : False);
  ValueList Parts;
  for (auto [IfTrue, IfFalse] : zip_equal(True, False)) {
    Joins.push_back(B.Insert(SelectInst::Create(Condition, IfTrue, IfFalse)));
    Parts.push_back(Joins.back());
  }
  return Parts;
}

void Splitter::visitInstruction(Instruction &I) {
  reject(I, Twine("'") + I.getOpcodeName() +
                "' is not supported on buffer pointers");
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

/// Whether \p I, which accesses memory, is to be taken apart here.
bool Splitter::splitsAccess(Instruction &I) {
  Type *Ty = isa<LoadInst, StoreInst>(I) ? getLoadStoreType(&I)
                                         : I.getOperand(1)->getType();
  if (!I.isAtomic())
    return holdsFatPointer(Ty) || Ty->isAggregateType();
  if (holdsFatPointer(Ty))
    reject(I, "a buffer pointer is too large to be accessed atomically");
  return false;
}

Value *Splitter::addressOfPiece(Instruction &Whole, uint64_t Position) {
  Value *Address = pointInto(B, getLoadStorePointerOperand(&Whole), Position);
  if (Position && isFatPointer(Address->getType()))
    visit(cast<Instruction>(Address));
  return Address;
}

static void copyAccessMetadata(Instruction &Piece, const Instruction &Whole) {
  Piece.copyMetadata(Whole,
                     {LLVMContext::MD_alias_scope, LLVMContext::MD_noalias,
                      LLVMContext::MD_tbaa, LLVMContext::MD_nontemporal,
                      LLVMContext::MD_invariant_load, LLVMContext::MD_mmra,
                      LLVMContext::MD_noalias_addrspace,
                      Whole.getContext().getMDKindID("amdgpu.last.use")});
}

Value *Splitter::loadPiece(LoadInst &Whole, Part Piece) {
  if (Piece.Ty->isAggregateType()) {
    Value *Result = PoisonValue::get(Piece.Ty);
    for (auto [Number, Member] : enumerate(getMembers(Piece.Ty, DL)))
      Result = B.CreateInsertValue(
          Result,
          loadPiece(Whole, {Member.Ty, Piece.Position + Member.Position}),
          Number);
    return Result;
  }
  LoadInst *Load = B.CreateAlignedLoad(
      Piece.Ty, addressOfPiece(Whole, Piece.Position),
      commonAlignment(Whole.getAlign(), Piece.Position), Whole.isVolatile());
  copyAccessMetadata(*Load, Whole);
  return Load;
}

void Splitter::storePiece(StoreInst &Whole, Value *V, uint64_t Position) {
  if (V->getType()->isAggregateType()) {
    for (auto [Number, Member] : enumerate(getMembers(V->getType(), DL)))
      storePiece(Whole, B.CreateExtractValue(V, Number),
                 Position + Member.Position);
    return;
  }
  StoreInst *Store = B.CreateAlignedStore(
      V, addressOfPiece(Whole, Position),
      commonAlignment(Whole.getAlign(), Position), Whole.isVolatile());
  copyAccessMetadata(*Store, Whole);
}

void Splitter::visitLoadInst(LoadInst &I) {
  if (splitsAccess(I))
    define(I, map_to_vector(getParts(I.getType(), DL),
                            [&](Part P) { return loadPiece(I, P); }));
}

void Splitter::visitStoreInst(StoreInst &I) {
  if (!splitsAccess(I))
    return;
  Value *Stored = I.getValueOperand();
  for (auto [V, P] : zip_equal(parts(Stored), getParts(Stored->getType(), DL)))
    storePiece(I, V, P.Position);
  define(I, {});
}

//===----------------------------------------------------------------------===//
// Arithmetic and casts
//===----------------------------------------------------------------------===//

/// Reuses an equal operation of the block, so that neighbouring accesses have
/// one variable offset.
Value *Splitter::offsetOperation(Instruction::BinaryOps Opcode, Value *Left,
                                 Value *Right, GEPNoWrapFlags Flags) {
  if (Opcode == Instruction::Add && (!Left || match(Left, m_Zero())))
    return Right;
  if (Right == ConstantExpr::getBinOpIdentity(Opcode, B.getInt32Ty(),
                                              /*AllowRHSConstant=*/true))
    return Left;
  if (isa<Constant>(Left) && isa<Constant>(Right))
    return B.CreateBinOp(Opcode, Left, Right);

  // The offset is unsigned, so only a product keeps `nusw`.
  bool NUW = Flags.hasNoUnsignedWrap();
  bool NSW = Flags.hasNoUnsignedSignedWrap() && Opcode != Instruction::Add;
  BinaryOperator *&Known = Arithmetic[{Opcode, Left, Right}];
  if (Known) {
    NUW &= Known->hasNoUnsignedWrap();
    NSW &= Known->hasNoSignedWrap();
  } else {
    Known = B.Insert(BinaryOperator::Create(Opcode, Left, Right));
  }
  Known->setHasNoUnsignedWrap(NUW);
  Known->setHasNoSignedWrap(NSW);
  return Known;
}

/// Moves the constant addends and factors of \p Index into \p Constant and
/// \p Scale, modulo 2^32. Returns whether there were any.
static bool peelIndex(Value *&Index, uint32_t &Scale, uint32_t &Constant) {
  Value *const Original = Index;
  for (unsigned Budget = 4; Budget; --Budget) {
    Value *Inner;
    const APInt *C;
    if (Index->getType()->getIntegerBitWidth() < 32)
      break;
    if (match(Index, m_AddLike(m_Value(Inner), m_APInt(C))))
      Constant += Scale * C->trunc(32).getZExtValue();
    else if (match(Index, m_Mul(m_Value(Inner), m_APInt(C))))
      Scale *= C->trunc(32).getZExtValue();
    else if (match(Index, m_Shl(m_Value(Inner), m_APInt(C))) && C->ult(32))
      Scale <<= C->getZExtValue();
    else if (!match(Index, m_CombineOr(m_Trunc(m_Value(Inner)),
                                       m_ZExtOrSExt(m_Value(Inner)))) ||
             Inner->getType()->getIntegerBitWidth() != 32)
      break;
    Index = Inner;
  }
  return Index != Original;
}

/// The constant is added last, where the selectors fold it into the access.
Value *Splitter::advance(Value *Offset, const GEPOperator &GEP, unsigned Lane) {
  OffsetTerms Terms = getOffsetTerms(GEP, DL);
  auto [Variable, Constant] = peelConstant(Offset);
  GEPNoWrapFlags Flags = GEP.getNoWrapFlags();
  if (Variable && Constant &&
      !match(Offset, m_NUWAddLike(m_Value(), m_Value())))
    Flags = Flags.withoutNoUnsignedWrap();
  Constant += Terms.Constant;

  for (auto [Operand, Stride] : Terms.ScaledIndices) {
    Value *Index = getLane(B, Operand, Lane);
    uint32_t Scale = Stride;
    if (peelIndex(Index, Scale, Constant))
      Flags = GEPNoWrapFlags::none();
    Index = B.CreateSExtOrTrunc(Index, B.getInt32Ty());
    Value *Term = isPowerOf2_32(Scale)
                      ? offsetOperation(Instruction::Shl, Index,
                                        B.getInt32(Log2_32(Scale)), Flags)
                      : offsetOperation(Instruction::Mul, Index,
                                        B.getInt32(Scale), Flags);
    Variable = offsetOperation(Instruction::Add, Variable, Term, Flags);
  }
  return offsetOperation(Instruction::Add, Variable, B.getInt32(Constant),
                         Flags);
}

void Splitter::visitGetElementPtrInst(GetElementPtrInst &I) {
  SmallVector<FatPointer> Bases = lanes(I.getPointerOperand());
  defineLanes(I, [&](unsigned Lane) {
    FatPointer P = Bases[Lane % Bases.size()];
    P.Offset = advance(P.Offset, cast<GEPOperator>(I), Lane);
    return P.parts();
  });
}

ValueList Splitter::castLane(AddrSpaceCastInst &I, unsigned Lane) {
  Type *To = I.getType()->getScalarType();
  Value *Source = I.getPointerOperand();
  FatPointer P;
  if (holdsFatPointer(Source->getType())) {
    P = lanes(Source)[Lane];
  } else {
    P = {getLane(B, Source, Lane), B.getInt32(0)};
    if (!isDescriptor(P.Descriptor->getType())) {
      if (!isa<ConstantPointerNull, UndefValue>(P.Descriptor))
        diagnoseCastToBuffer(I);
      return parts(Constant::getNullValue(To));
    }
  }

  if (!isBufferPointer(To))
    return {castAddress(B, I, Format.address(B, P))};
  if (P.Index) {
    diagnose(I, "a strided buffer pointer is checked by its index, which this "
                "cast would lose: make a new buffer from its address with "
                "llvm.amdgcn.make.buffer.rsrc");
    return parts(PoisonValue::get(To));
  }
  if (isFatPointer(To)) {
    if (I.getDestAddressSpace() == AMDGPUAS::BUFFER_STRIDED_POINTER)
      P.Index = B.getInt32(0);
    return P.parts();
  }

  // A cast keeps the address, so this is the rest of the buffer.
  if (match(P.Offset, m_Zero()))
    return {P.Descriptor};
  Value *Size = Format.read(B, P.Descriptor, Format.Records);
  Size = B.CreateBinaryIntrinsic(Intrinsic::usub_sat, Size,
                                 B.CreateZExt(P.Offset, B.getInt64Ty()));
  Value *Moved =
      Format.write(B, P.Descriptor, Format.Base, Format.address(B, P));
  return {Format.write(B, Moved, Format.Records, Size)};
}

void Splitter::visitAddrSpaceCastInst(AddrSpaceCastInst &I) {
  defineLanes(I, [&](unsigned Lane) { return castLane(I, Lane); });
}

void Splitter::visitPtrToIntInst(PtrToIntInst &I) {
  SmallVector<FatPointer> Lanes = lanes(I.getPointerOperand());
  Type *Ty = I.getType()->getScalarType();
  defineLanes(I, [&](unsigned Lane) {
    ValueList Words = toWords(B, Lanes[Lane]);
    Words.resize(divideCeil(Ty->getIntegerBitWidth(), 32), B.getInt32(0));
    return ValueList{fromWords(B, Words, Ty)};
  });
}

void Splitter::visitPtrToAddrInst(PtrToAddrInst &I) {
  SmallVector<FatPointer> Lanes = lanes(I.getOperand(0));
  defineLanes(I, [&](unsigned Lane) { return ValueList{Lanes[Lane].Offset}; });
}

void Splitter::visitIntToPtrInst(IntToPtrInst &I) {
  defineLanes(I, [&](unsigned Lane) {
    Value *Bits = getLane(B, I.getOperand(0), Lane);
    ValueList Words;
    for (unsigned Number : seq(DL.getPointerSize(I.getAddressSpace()) / 4))
      Words.push_back(traceWord(B, Bits, Number));
    return pointerFromWords(B, Words).parts();
  });
}

/// Pointers are equal if all their parts are, and are ordered by address.
Value *Splitter::compare(CmpInst::Predicate Predicate, const FatPointer &Left,
                         const FatPointer &Right) {
  if (Left.Descriptor == Right.Descriptor && Left.Index == Right.Index)
    return B.CreateICmp(Predicate, Left.Offset, Right.Offset);
  if (!ICmpInst::isEquality(Predicate)) {
    Value *LeftAddress = Format.address(B, Left);
    return B.CreateICmp(Predicate, LeftAddress, Format.address(B, Right));
  }
  // The descriptors first, as theirs is the share that is likely uniform.
  Value *Difference = nullptr;
  for (auto [LeftPart, RightPart] : zip_equal(Left.parts(), Right.parts())) {
    if (LeftPart == RightPart)
      continue;
    ValueList LeftWords = toWords(B, LeftPart);
    for (auto [A, C] : zip_equal(LeftWords, toWords(B, RightPart))) {
      Value *Bits = B.CreateXor(A, C);
      Difference = Difference ? B.CreateOr(Difference, Bits) : Bits;
    }
  }
  return B.CreateICmp(Predicate, Difference, B.getInt32(0));
}

void Splitter::visitFreezeInst(FreezeInst &I) {
  define(I, map_to_vector(parts(I.getOperand(0)),
                          [&](Value *V) { return B.CreateFreeze(V); }));
}

//===----------------------------------------------------------------------===//
// Joins, aggregates and vectors
//===----------------------------------------------------------------------===//

void Splitter::visitPHINode(PHINode &I) {
  ValueList Parts;
  for (Part P : getParts(I.getType(), DL)) {
    Joins.push_back(B.CreatePHI(P.Ty, I.getNumIncomingValues(), I.getName()));
    Parts.push_back(Joins.back());
  }
  OldPhis.push_back(&I);
  define(I, Parts);
}

void Splitter::finishPhis() {
  for (PHINode *Old : OldPhis) {
    ValueList Phis = parts(Old);
    for (auto [Input, Block] : zip(Old->incoming_values(), Old->blocks()))
      for (auto [Phi, V] : zip_equal(Phis, parts(Input)))
        cast<PHINode>(Phi)->addIncoming(V, Block);
  }
}

void Splitter::visitSelectInst(SelectInst &I) {
  Value *Condition = I.getCondition();
  if (!Condition->getType()->isVectorTy())
    return define(I, select(Condition, parts(I.getTrueValue()),
                            parts(I.getFalseValue())));
  auto True = lanes(I.getTrueValue()), False = lanes(I.getFalseValue());
  defineLanes(I, [&](unsigned Lane) {
    return select(getLane(B, Condition, Lane), True[Lane].parts(),
                  False[Lane].parts());
  });
}

/// Where the member at \p Indices is among the parts of \p Ty: the first, and
/// how many. Leaves in \p Indices those that lead into a single part.
static std::pair<unsigned, unsigned>
locateMember(Type *Ty, ArrayRef<unsigned> &Indices, const DataLayout &DL) {
  unsigned First = 0;
  while (!Indices.empty() && holdsFatPointer(Ty)) {
    SmallVector<Part> Members = getMembers(Ty, DL);
    unsigned Index = Indices.consume_front();
    for (Part Member : ArrayRef(Members).take_front(Index))
      First += getParts(Member.Ty, DL).size();
    Ty = Members[Index].Ty;
  }
  return {First, getParts(Ty, DL).size()};
}

void Splitter::visitExtractValueInst(ExtractValueInst &I) {
  Value *Aggregate = I.getAggregateOperand();
  ArrayRef<unsigned> Indices = I.getIndices();
  auto [First, Count] = locateMember(Aggregate->getType(), Indices, DL);
  ValueList Parts = parts(Aggregate);
  if (Indices.empty())
    define(I, ArrayRef(Parts).slice(First, Count));
  else
    define(I, B.CreateExtractValue(Parts[First], Indices));
}

void Splitter::visitInsertValueInst(InsertValueInst &I) {
  ArrayRef<unsigned> Indices = I.getIndices();
  unsigned First = locateMember(I.getType(), Indices, DL).first;
  ValueList Parts = parts(I.getAggregateOperand());
  Value *Member = I.getInsertedValueOperand();
  if (Indices.empty())
    copy(parts(Member), Parts.begin() + First);
  else
    Parts[First] = B.CreateInsertValue(Parts[First], Member, Indices);
  define(I, Parts);
}

/// The parts of a value shaped like \p Numbers, which says for each of its
/// pointers which of \p Lanes it is.
ValueList Splitter::pickLanes(Value *Numbers, ArrayRef<FatPointer> Lanes) {
  Type *Ty = Numbers->getType();
  ValueList Parts;
  if (!Ty->isIntegerTy()) {
    for (unsigned Number : seq<unsigned>(getMembers(Ty, DL).size()))
      Parts.append(pickLanes(Ty->isVectorTy()
                                 ? getLane(B, Numbers, Number)
                                 : B.CreateExtractValue(Numbers, Number),
                             Lanes));
    return Parts;
  }
  Parts = Lanes[0].parts();
  if (isa<UndefValue>(Numbers))
    return Parts;
  for (unsigned Number : seq<unsigned>(1, Lanes.size()))
    Parts = select(B.CreateICmpEQ(Numbers, ConstantInt::get(Ty, Number)),
                   Lanes[Number].parts(), Parts);
  return Parts;
}

/// Splits \p I, which only rearranges lanes. \p Apply does the same to operands
/// in which each pointer is replaced by its number.
void Splitter::permute(Instruction &I,
                       function_ref<Value *(ArrayRef<Value *>)> Apply) {
  SmallVector<FatPointer> Lanes;
  ValueList Operands(I.operand_values());
  for (Value *&Operand : Operands) {
    if (!holdsFatPointer(Operand->getType()))
      continue;
    SmallVector<uint32_t> Numbers;
    for (const FatPointer &P : lanes(Operand)) {
      Numbers.push_back(Lanes.size());
      Lanes.push_back(P);
    }
    Operand = ConstantDataVector::get(B.getContext(), Numbers);
  }
  define(I, pickLanes(Apply(Operands), Lanes));
}

void Splitter::visitExtractElementInst(ExtractElementInst &I) {
  Value *Number = B.CreateZExtOrTrunc(I.getIndexOperand(), B.getInt32Ty());
  define(I, pickLanes(Number, lanes(I.getVectorOperand())));
}

void Splitter::visitInsertElementInst(InsertElementInst &I) {
  SmallVector<FatPointer> Lanes = lanes(I.getOperand(0));
  Value *Number = B.CreateZExtOrTrunc(I.getOperand(2), B.getInt32Ty());
  defineLanes(I, [&](unsigned Lane) {
    return select(B.CreateICmpEQ(Number, B.getInt32(Lane)),
                  parts(I.getOperand(1)), Lanes[Lane].parts());
  });
}

void Splitter::visitShuffleVectorInst(ShuffleVectorInst &I) {
  permute(I, [&](ArrayRef<Value *> Operands) {
    return B.CreateShuffleVector(Operands[0], Operands[1], I.getShuffleMask());
  });
}

//===----------------------------------------------------------------------===//
// The whole function
//===----------------------------------------------------------------------===//

/// The expression of \p Record, if it only names the value or a fragment.
static DIExpression *getPlainExpression(const DbgVariableRecord &Record) {
  if (Record.isDbgDeclare() || Record.hasArgList())
    return nullptr;
  // The address space of the variable's stack slot says nothing of a register.
  DIExpression *Expression = Record.getExpression();
  ArrayRef<uint64_t> Ops = Expression->getElements();
  if (Ops.size() >= 4 && Ops[0] == dwarf::DW_OP_constu &&
      Ops[2] == dwarf::DW_OP_swap && Ops[3] == dwarf::DW_OP_xderef)
    Expression = DIExpression::get(Expression->getContext(), Ops.drop_front(4));
  return Expression->isComplex() ? nullptr : Expression;
}

/// Describes the variable in one fragment for each part.
void Splitter::splitDebugRecord(DbgVariableRecord &Record) {
  DIExpression *Whole = getPlainExpression(Record);
  uint64_t Size = Record.getFragmentSizeInBits().value_or(0);
  Value *Old = Record.getVariableLocationOp(0);
  bool Described = false;
  if (Whole && !isa<ConstantExpr, ConstantAggregate>(Old)) {
    for (auto [V, P] : zip_equal(parts(Old), getParts(Old->getType(), DL))) {
      uint64_t Start = 8 * P.Position, Bits = DL.getTypeSizeInBits(P.Ty);
      if (P.Ty->isAggregateType() || Start + Bits > Size || Bits == Size)
        continue;
      DbgVariableRecord *Piece = Record.clone();
      Piece->replaceVariableLocationOp(0u, V);
      Piece->setExpression(
          *DIExpression::createFragmentExpression(Whole, Start, Bits));
      Piece->insertBefore(&Record);
      Described = true;
    }
  }
  if (Described)
    return Record.eraseFromParent();
  for (unsigned Number : seq(Record.getNumVariableLocationOps()))
    Record.replaceVariableLocationOp(Number, PoisonValue::get(B.getInt32Ty()));
}

void Splitter::split(Function &Lowered, const DominatorTree &DT) {
  splitArguments(Lowered);
  ReversePostOrderTraversal<Function *> Blocks(&F);
  for (BasicBlock *Block : Blocks) {
    Arithmetic.clear();
    for (Instruction &I : make_early_inc_range(*Block)) {
      if (involves(I, isFatPointer)) {
        B.SetInsertPoint(&I);
        visit(I);
      }
    }
  }
  finishPhis();
  removeRedundantJoins(Joins, DT);

  for (ICmpInst *I : Comparisons) {
    B.SetInsertPoint(I);
    auto Left = lanes(I->getOperand(0)), Right = lanes(I->getOperand(1));
    defineLanes(*I, [&](unsigned Lane) {
      return ValueList{compare(I->getPredicate(), Left[Lane], Right[Lane])};
    });
  }

  // An access that was replaced must not be lowered again, nor pass for a
  // clobber of its own pieces. A loaded pointer lives on as a stand-in.
  for (Instruction *&I : Replaced) {
    if (!isa<LoadInst, StoreInst>(I) && !I->isAtomic())
      continue;
    Instruction *Access = std::exchange(I, nullptr);
    if (auto Known = PartsOf.find(Access); Known != PartsOf.end()) {
      I = new FreezeInst(PoisonValue::get(Access->getType()), "",
                         Access->getIterator());
      Access->replaceAllUsesWith(I);
      auto Parts = std::move(Known->second);
      PartsOf.erase(Known);
      PartsOf[I] = std::move(Parts);
    }
    Access->eraseFromParent();
  }
  erase(Replaced, nullptr);
}

void Splitter::finish() {
  for (Instruction &I : instructions(F)) {
    for (DbgVariableRecord &Record :
         make_early_inc_range(filterDbgVars(I.getDbgRecordRange()))) {
      if (any_of(Record.location_ops(),
                 [](Value *V) { return V && holdsFatPointer(V->getType()); }))
        splitDebugRecord(Record);
    }
  }
  for (Instruction *I : Replaced)
    I->dropAllReferences();
  for (Instruction *I : Replaced)
    I->eraseFromParent();
}
