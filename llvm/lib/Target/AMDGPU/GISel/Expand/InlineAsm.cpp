//===- InlineAsm.cpp ------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The forms of inline assembly that the translator does not take.
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/InlineAsm.h"
#include "Expansions.h"
#include "FunctionAnalyses.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace llvm::AMDGPU;

static std::string getLabel(const Twine &Name) {
  return (".Lasm_goto${:uid}_" + Name).str();
}

/// Replaces each $N and ${N:modifier} by what \p Spell returns for N, or keeps
/// the modifier and gives it the new number.
static std::string
rewriteOperands(StringRef Text,
                function_ref<std::string(unsigned &Number)> Spell) {
  std::string Result;
  while (!Text.empty()) {
    StringRef Before = Text.take_until([](char C) { return C == '$'; });
    Result += Before;
    Text = Text.drop_front(Before.size());

    StringRef Rest = Text.substr(1), Modifier;
    bool IsBraced = Rest.consume_front("{");
    unsigned Number;
    if (Rest.consumeInteger(10, Number)) {
      Result += Text.take_front(2);
      Text = Text.substr(2);
      continue;
    }
    if (IsBraced)
      std::tie(Modifier, Rest) = Rest.split('}');
    Text = Rest;
    std::string Spelling = Spell(Number);
    Result += Spelling.empty() ? ("${" + Twine(Number) + Modifier + "}").str()
                               : Spelling;
  }
  return Result;
}

/// Turns asm goto into ordinary inline assembly that says which label it jumped
/// to, and a switch. The control flow is then one that the structurizer and
/// bank selection know, and outputs are valid on every path.
static Value *expandAsmGoto(CallBrInst &I, ExpansionBuilder &B) {
  const auto &Asm = *cast<InlineAsm>(I.getCalledOperand());

  SmallVector<StringRef> Constraints;
  Asm.getConstraintString().split(Constraints, ',', -1, /*KeepEmpty=*/false);
  erase_if(Constraints, [](StringRef C) { return C.starts_with("!"); });
  unsigned Outputs =
      count_if(Constraints, [](StringRef C) { return C.starts_with("="); });
  unsigned Operands =
      count_if(Constraints, [](StringRef C) { return !C.starts_with("~"); });
  Constraints.insert(Constraints.begin() + Outputs, "=s");

  // The choice is written last, so it may share a register with an input.
  std::string Text = rewriteOperands(Asm.getAsmString(), [&](unsigned &Number) {
    if (Number >= Operands)
      return getLabel(Twine(Number - Operands + 1));
    Number += Number >= Outputs;
    return std::string();
  });
  for (unsigned Choice : seq(I.getNumSuccessors())) {
    if (Choice)
      Text += "\n\ts_branch " + getLabel("end") + "\n" +
              getLabel(Twine(Choice)) + ":";
    Text += "\n\ts_mov_b32 $" + utostr(Outputs) + ", " + utostr(Choice);
  }
  Text += "\n" + getLabel("end") + ":";

  SmallVector<Type *> Results;
  if (auto *Struct = dyn_cast<StructType>(I.getType()))
    append_range(Results, Struct->elements());
  else if (!I.getType()->isVoidTy())
    Results.push_back(I.getType());
  unsigned Count = Results.size();
  Results.push_back(B.getInt32Ty());
  Type *ResultTy =
      Count ? StructType::get(I.getContext(), Results) : Results[0];
  CallInst *Call = B.CreateCall(
      InlineAsm::get(
          FunctionType::get(ResultTy, Asm.getFunctionType()->params(), false),
          Text, join(Constraints, ","), /*hasSideEffects=*/true),
      SmallVector<Value *>(I.args()));
  Call->setAttributes(I.getAttributes().removeAttributesAtIndex(
      I.getContext(), AttributeList::ReturnIndex));
  Call->setMetadata("srcloc", I.getMetadata("srcloc"));

  Value *Result = Count == 1 ? B.CreateExtractValue(Call, 0) : Call;
  if (Count > 1) {
    Result = PoisonValue::get(I.getType());
    for (unsigned Index : seq(Count))
      Result =
          B.CreateInsertValue(Result, B.CreateExtractValue(Call, Index), Index);
  }
  SwitchInst *Switch = B.CreateSwitch(
      Count ? B.CreateExtractValue(Call, Count) : Call, I.getDefaultDest());
  for (auto [Index, Target] : enumerate(I.getIndirectDests()))
    Switch->addCase(B.getInt32(Index + 1), Target);
  return Result;
}

/// No value lives in SCC between instructions, so it passes through an SGPR.
static void moveOperandsOutOfSCC(CallInst &I) {
  const auto &Asm = *cast<InlineAsm>(I.getCalledOperand());
  SmallVector<StringRef> Constraints;
  Asm.getConstraintString().split(Constraints, ',');
  if (!is_contained(Constraints, "{scc}") &&
      !is_contained(Constraints, "={scc}"))
    return;

  std::string Text = rewriteOperands(Asm.getAsmString(), [&](unsigned Number) {
    bool IsSCC =
        Number < Constraints.size() && Constraints[Number].ends_with("{scc}");
    return std::string(IsSCC ? "scc" : "");
  });
  for (auto [Number, Constraint] : enumerate(Constraints)) {
    if (Constraint == "{scc}") {
      Constraint = "is";
      Text = "s_cmp_lg_u32 $" + utostr(Number) + ", 0\n\t" + Text;
    } else if (Constraint == "={scc}") {
      Constraint = "=s";
      Text += "\n\ts_cselect_b32 $" + utostr(Number) + ", 1, 0";
    }
  }
  Constraints.push_back("~{scc}");
  I.setCalledOperand(InlineAsm::get(Asm.getFunctionType(), Text,
                                    join(Constraints, ","),
                                    Asm.hasSideEffects(), Asm.isAlignStack()));
}

Value *AMDGPU::expandInlineAsm(Instruction &I, ExpansionBuilder &B) {
  auto *Call = dyn_cast<CallBase>(&I);
  if (!Call || !Call->isInlineAsm())
    return nullptr;
  if (auto *Branch = dyn_cast<CallBrInst>(Call))
    return expandAsmGoto(*Branch, B);
  auto IsBool = [](const Value *V) { return V->getType()->isIntegerTy(1); };
  if (auto *Plain = dyn_cast<CallInst>(Call);
      Plain && !IsBool(Plain) && none_of(Plain->args(), IsBool))
    moveOperandsOutOfSCC(*Plain);
  return nullptr;
}

/// Changes "r" to "v" for each input of \p Call that \p IsDivergent.
static bool moveInputsToVGPRs(CallBase &Call,
                              function_ref<bool(const Use &)> IsDivergent) {
  const auto &Asm = *cast<InlineAsm>(Call.getCalledOperand());
  SmallVector<StringRef> Parts;
  Asm.getConstraintString().split(Parts, ',');
  SmallVector<std::string> Constraints(Parts.begin(), Parts.end());

  bool Changed = false;
  const Use *NextArgument = Call.arg_begin();
  for (auto [Number, Info] : enumerate(Asm.ParseConstraints())) {
    if (!Info.hasArg())
      continue;
    const Use &Argument = *NextArgument++;
    unsigned Tied;
    std::string &Constraint =
        Constraints[to_integer(Parts[Number], Tied) ? Tied : Number];
    if (StringRef(Constraint).ltrim("=&") == "r" && IsDivergent(Argument)) {
      Constraint.back() = 'v';
      Changed = true;
    }
  }
  if (Changed)
    Call.setCalledOperand(InlineAsm::get(
        Asm.getFunctionType(), Asm.getAsmString(), join(Constraints, ","),
        Asm.hasSideEffects(), Asm.isAlignStack()));
  return Changed;
}

bool AMDGPU::moveDivergentAsmInputsToVGPRs(Function &F,
                                           const TargetMachine &TM) {
  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I); Call && Call->isInlineAsm())
      Calls.push_back(Call);
  if (Calls.empty())
    return false;

  FunctionAnalysisManager Analyses = AMDGPU::makeAnalyses(TM);
  auto IsDivergent = [&](const Use &Input) {
    return Analyses.getResult<UniformityInfoAnalysis>(F).isDivergentUse(Input);
  };
  auto Move = [&](CallBase *Call) {
    return moveInputsToVGPRs(*Call, IsDivergent);
  };
  // An output that moves is divergent in turn.
  bool Changed = false;
  for (; count_if(Calls, Move); Changed = true)
    Analyses.clear();
  return Changed;
}
