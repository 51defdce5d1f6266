//===- VectorPhis.cpp -----------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Splits vectors that only carry their elements from block to block.
///
/// A private array becomes a vector, with a phi of all of it wherever one
/// element may have been written. Left whole, elements smaller than a word
/// would be packed and unpacked again.
//
//===----------------------------------------------------------------------===//

#include "GISel/Pipeline.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/InitializePasses.h"
#include "llvm/Pass.h"
#include <map>

#define DEBUG_TYPE "amdgpu-split-vector-phis"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

/// Phis and insertions of vectors that feed each other.
using Web = SetVector<Instruction *>;

class Splitter {
public:
  /// Takes the members of webs, definitions before their uses.
  void split(ArrayRef<Instruction *> Members);

private:
  SmallVector<Value *, 8> &elementsOf(Value *Vector);
  void removeNeedlessPhis();

  std::map<Value *, SmallVector<Value *, 8>> Elements;
  SetVector<PHINode *> NewPhis;
};

class AMDGPUSplitVectorPhis : public FunctionPass {
public:
  static char ID;

  AMDGPUSplitVectorPhis() : FunctionPass(ID) {}

  bool runOnFunction(Function &F) override;

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
  }
};

} // namespace

static unsigned countElements(const Value &Vector) {
  return cast<FixedVectorType>(Vector.getType())->getNumElements();
}

/// The element that \p V inserts or extracts, if that is known.
static std::optional<unsigned> getIndex(const Value *V) {
  uint64_t Index = 0;
  if ((match(V, m_InsertElt(m_Value(), m_Value(), m_ConstantInt(Index))) ||
       match(V, m_ExtractElt(m_Value(), m_ConstantInt(Index)))) &&
      Index < countElements(*cast<User>(V)->getOperand(0)))
    return Index;
  return std::nullopt;
}

static bool canJoinWeb(const Value *V) {
  return isa<PHINode>(V) || (isa<InsertElementInst>(V) && getIndex(V));
}

/// Completes \p Members, and tells whether nothing needs the whole vector.
static bool growWeb(Web &Members) {
  bool CanSplit = true;
  for (unsigned I = 0; I != Members.size(); ++I) {
    Instruction *Member = Members[I];
    for (Value *Input : Member->operands()) {
      if (Input->getType() != Member->getType())
        continue;
      if (canJoinWeb(Input))
        Members.insert(cast<Instruction>(Input));
      else if (const auto *Def = dyn_cast<Instruction>(Input))
        CanSplit &= !Def->isTerminator();
      else
        CanSplit &= !isa<ConstantExpr>(Input);
    }
    for (User *Output : Member->users()) {
      if (canJoinWeb(Output))
        Members.insert(cast<Instruction>(Output));
      else
        CanSplit &= getIndex(Output).has_value();
    }
  }
  return CanSplit && any_of(Members, IsaPred<InsertElementInst>);
}

SmallVector<Value *, 8> &Splitter::elementsOf(Value *Vector) {
  SmallVector<Value *, 8> &Result = Elements[Vector];
  if (!Result.empty())
    return Result;
  IRBuilder<> B(Vector->getContext());
  if (auto *Def = dyn_cast<Instruction>(Vector))
    B.SetInsertPoint(*Def->getInsertionPointAfterDef());
  else if (auto *Arg = dyn_cast<Argument>(Vector))
    B.SetInsertPointPastAllocas(Arg->getParent());
  for (unsigned Index : seq(countElements(*Vector)))
    Result.push_back(B.CreateExtractElement(Vector, Index));
  return Result;
}

void Splitter::removeNeedlessPhis() {
  SetVector<PHINode *> Worklist = NewPhis;
  auto Revisit = [&](Value *V) {
    if (auto *Phi = dyn_cast<PHINode>(V); Phi && NewPhis.contains(Phi))
      Worklist.insert(Phi);
  };
  while (!Worklist.empty()) {
    PHINode *Phi = Worklist.pop_back_val();
    Value *Only = Phi->hasConstantValue();
    if (!Only && !Phi->use_empty())
      continue;
    SmallVector<Value *> Neighbours(Phi->incoming_values());
    append_range(Neighbours, Phi->users());
    erase(Neighbours, Phi);
    for_each(Neighbours, Revisit);
    if (Only)
      Phi->replaceAllUsesWith(Only);
    Phi->eraseFromParent();
  }
}

void Splitter::split(ArrayRef<Instruction *> Members) {
  for (Instruction *Member : Members) {
    SmallVector<Value *, 8> Own;
    if (isa<PHINode>(Member)) {
      IRBuilder<> B(Member);
      for ([[maybe_unused]] unsigned Index : seq(countElements(*Member))) {
        NewPhis.insert(B.CreatePHI(Member->getType()->getScalarType(),
                                   Member->getNumOperands()));
        Own.push_back(NewPhis.back());
      }
    } else {
      Own = elementsOf(Member->getOperand(0));
      Own[*getIndex(Member)] = Member->getOperand(1);
    }
    Elements[Member] = std::move(Own);
  }

  // An inserted value may itself be one of the extractions.
  SmallVector<std::pair<Instruction *, WeakTrackingVH>> Extractions;
  for (Instruction *Member : Members) {
    if (auto *Phi = dyn_cast<PHINode>(Member))
      for (auto [Input, From] : zip(Phi->incoming_values(), Phi->blocks()))
        for (auto [Part, Element] : zip(elementsOf(Phi), elementsOf(Input)))
          cast<PHINode>(Part)->addIncoming(Element, From);
    for (User *Output : Member->users())
      if (auto *Extraction = dyn_cast<ExtractElementInst>(Output))
        Extractions.emplace_back(Extraction,
                                 elementsOf(Member)[*getIndex(Extraction)]);
  }
  for (auto &[Extraction, Element] : Extractions) {
    Extraction->replaceAllUsesWith(Element);
    Extraction->eraseFromParent();
  }
  for (Instruction *Member : Members)
    Member->dropAllReferences();
  for (Instruction *Member : Members)
    Member->eraseFromParent();
  removeNeedlessPhis();
}

bool AMDGPUSplitVectorPhis::runOnFunction(Function &F) {
  constexpr unsigned MaxElements = 64;
  if (skipFunction(F))
    return false;

  DenseSet<const Instruction *> Seen, Chosen;
  for (BasicBlock &BB : F) {
    for (PHINode &Phi : BB.phis()) {
      if (!isa<FixedVectorType>(Phi.getType()) ||
          countElements(Phi) > MaxElements ||
          Phi.getType()->getScalarSizeInBits() > 16 ||
          Phi.getType()->isPtrOrPtrVectorTy() || Seen.contains(&Phi))
        continue;
      Web Members;
      Members.insert(&Phi);
      if (growWeb(Members))
        Chosen.insert_range(Members);
      Seen.insert_range(Members);
    }
  }
  if (Chosen.empty())
    return false;

  SmallVector<Instruction *> InOrder;
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : *BB)
      if (Chosen.contains(&I))
        InOrder.push_back(&I);
  // Unreachable code has no such order.
  if (InOrder.size() != Chosen.size())
    return false;
  Splitter().split(InOrder);
  return true;
}

char AMDGPUSplitVectorPhis::ID = 0;

INITIALIZE_PASS(AMDGPUSplitVectorPhis, DEBUG_TYPE, "AMDGPU split vector phis",
                false, false)

FunctionPass *llvm::createAMDGPUSplitVectorPhisPass() {
  return new AMDGPUSplitVectorPhis();
}
