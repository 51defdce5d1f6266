//===- Mutations.cpp - Small random changes to a function -----------------===//

#include "Mutations.h"
#include "Bits.h"
#include "Inputs.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::values;

using Op = Instruction;

/// The members of a row can stand in for each other.
static const std::vector<std::vector<unsigned>> SimilarOpcodes = {
    {Op::Add, Op::Sub, Op::Mul, Op::Or},
    {Op::And, Op::Or, Op::Xor},
    {Op::Shl, Op::LShr, Op::AShr},
    {Op::UDiv, Op::SDiv, Op::URem, Op::SRem},
    {Op::FAdd, Op::FSub, Op::FMul},
    {Op::ZExt, Op::SExt},
    {Op::UIToFP, Op::SIToFP},
    {Op::FPToUI, Op::FPToSI}};
static const std::vector<std::vector<unsigned>> SimilarIntrinsics = {
    {Intrinsic::smin, Intrinsic::smax, Intrinsic::umin, Intrinsic::umax},
    {Intrinsic::uadd_sat, Intrinsic::usub_sat, Intrinsic::sadd_sat,
     Intrinsic::ssub_sat},
    {Intrinsic::minnum, Intrinsic::maxnum, Intrinsic::minimum,
     Intrinsic::maximum, Intrinsic::minimumnum, Intrinsic::maximumnum},
    {Intrinsic::fabs, Intrinsic::canonicalize, Intrinsic::floor},
    {Intrinsic::fshl, Intrinsic::fshr},
    {Intrinsic::ctlz, Intrinsic::cttz}};

namespace {
/// Each change returns false if it does not suit the instruction.
class Mutator {
public:
  Mutator(Function &F, unsigned Seed) : F(F), Values(F, Seed) {}

  void run();

private:
  template <typename Range> auto pick(const Range &Choices) {
    return Choices[Values.below(std::size(Choices))];
  }
  unsigned pickSimilar(ArrayRef<std::vector<unsigned>> Rows, unsigned Member);
  bool changeConstant(Use &Operand);
  bool changeSource(Use &Operand);
  bool changeOperation(Instruction &I);
  bool change(Instruction &I);

  Function &F;
  Inputs Values;
};
} // namespace

unsigned Mutator::pickSimilar(ArrayRef<std::vector<unsigned>> Rows,
                              unsigned Member) {
  const auto *Row =
      find_if(Rows, [&](auto &Row) { return is_contained(Row, Member); });
  return Row == Rows.end() ? Member : pick(*Row);
}

bool Mutator::changeConstant(Use &Operand) {
  // One operand in eight becomes a constant that was none.
  if (!isa<Constant>(Operand) && Values.below(8))
    return false;
  Type *Element = Operand->getType()->getScalarType();
  Constant *Lane = nullptr;
  bool IsSplat = Values.below(3);
  Operand.set(buildLanes(Operand->getType(), [&](unsigned) {
    if (!Lane || !IsSplat)
      Lane = fromBits(Element, KnownBits::makeConstant(Values.draw(Element)));
    return Lane;
  }));
  return true;
}

bool Mutator::changeSource(Use &Operand) {
  auto *User = cast<Instruction>(Operand.getUser());
  SmallVector<Value *> Earlier(make_pointer_range(F.args()));
  append_range(Earlier, make_pointer_range(make_range(
                            User->getParent()->begin(), User->getIterator())));
  erase_if(Earlier, [&](Value *V) {
    return V->getType() != Operand->getType() || V == Operand;
  });
  if (!Earlier.empty())
    Operand.set(pick(Earlier));
  return !Earlier.empty();
}

bool Mutator::changeOperation(Instruction &I) {
  if (auto *Compare = dyn_cast<CmpInst>(&I)) {
    Compare->setPredicate(
        pick(to_vector(isa<ICmpInst>(I) ? CmpInst::ICmpPredicates()
                                        : CmpInst::FCmpPredicates())));
    return true;
  }
  if (auto *Call = dyn_cast<IntrinsicInst>(&I)) {
    unsigned ID = pickSimilar(SimilarIntrinsics, Call->getIntrinsicID());
    if (ID == Call->getIntrinsicID())
      return false;
    Call->setCalledFunction(
        Intrinsic::getOrInsertDeclaration(F.getParent(), ID, I.getType()));
    return true;
  }
  unsigned Opcode = pickSimilar(SimilarOpcodes, I.getOpcode());
  if (Opcode == I.getOpcode())
    return false;
  Instruction *New =
      I.isCast() ? static_cast<Instruction *>(CastInst::Create(
                       Op::CastOps(Opcode), I.getOperand(0), I.getType()))
                 : BinaryOperator::Create(Op::BinaryOps(Opcode),
                                          I.getOperand(0), I.getOperand(1));
  ReplaceInstWithInst(&I, New);
  return true;
}

bool Mutator::change(Instruction &I) {
  if (!I.getNumOperands() || I.isTerminator() ||
      isa<PHINode, AllocaInst, GetElementPtrInst>(I))
    return false;
  unsigned Number = Values.below(I.getNumOperands());
  Use &Operand = I.getOperandUse(Number);
  bool MayChange = (Operand->getType()->isIntOrIntVectorTy() ||
                    Operand->getType()->isFPOrFPVectorTy()) &&
                   canReplaceOperandWithVariable(&I, Number);
  switch (Values.below(6)) {
  case 0:
  case 1:
    return changeOperation(I);
  case 2:
    return MayChange && changeSource(Operand);
  case 3:
    if (!isa<BinaryOperator, CmpInst, SelectInst>(I))
      return false;
    I.op_end()[-1].swap(I.op_end()[-2]);
    return true;
  default:
    return MayChange && changeConstant(Operand);
  }
}

void Mutator::run() {
  unsigned Left = 1 + Values.below(3);
  for (unsigned Try = 0; Left && Try != 50; ++Try)
    Left -= change(*pick(to_vector(make_pointer_range(instructions(F)))));
}

void values::mutate(Function &F, unsigned Seed) { Mutator(F, Seed).run(); }
