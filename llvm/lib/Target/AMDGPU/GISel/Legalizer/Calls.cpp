//===- Calls.cpp ----------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Tail call conditions and preloaded kernel arguments.
//
//===----------------------------------------------------------------------===//

#include "Calls.h"
#include "AMDGPUInstrInfo.h"
#include "Diagnostics.h"
#include "GCNSubtarget.h"
#include "SIMachineFunctionInfo.h"
#include "Words.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::AMDGPU;

void AMDGPU::passBFloatAsHalf(MutableArrayRef<CallLowering::ArgInfo> Values) {
  for (CallLowering::ArgInfo &Value : Values)
    if (Type *Ty = Value.Ty; Ty->getScalarType()->isBFloatTy())
      Value.Ty = Ty->getWithNewType(Type::getHalfTy(Ty->getContext()));
}

/// Stays in the block of the use, where no lane can have left a loop early.
static bool isUniform(const Value &V, const BasicBlock &Block, unsigned Depth) {
  if (isa<Constant>(V))
    return true;
  if (const auto *Arg = dyn_cast<Argument>(&V))
    return isArgPassedInSGPR(Arg);
  const auto *I = dyn_cast<Instruction>(&V);
  if (!I || I->getParent() != &Block || !Depth)
    return false;
  if (const auto *Call = dyn_cast<IntrinsicInst>(I))
    return isIntrinsicAlwaysUniform(Call->getIntrinsicID());
  const auto *Load = dyn_cast<LoadInst>(I);
  bool IsPure =
      isa<BinaryOperator, UnaryOperator, CmpInst, SelectInst, GetElementPtrInst,
          ExtractElementInst, InsertElementInst, ShuffleVectorInst,
          ExtractValueInst, InsertValueInst>(I) ||
      (isa<CastInst>(I) && !isa<AddrSpaceCastInst>(I)) ||
      (Load && Load->getPointerAddressSpace() == AMDGPUAS::CONSTANT_ADDRESS);
  return IsPure && all_of(I->operands(), [&](const Value *Operand) {
           return isUniform(*Operand, Block, Depth - 1);
         });
}

bool AMDGPU::isUniformCall(const CallBase &Call) {
  constexpr unsigned Depth = 6;
  return all_of(Call.operands(), [&](const Use &U) {
    bool IsScalar = Call.isCallee(&U) ||
                    (Call.isArgOperand(&U) &&
                     Call.paramHasAttr(U.getOperandNo(), Attribute::InReg));
    return !IsScalar || isUniform(*U, *Call.getParent(), Depth);
  });
}

void AMDGPU::rejectCall(const Twine &What, CallLowering::CallLoweringInfo &Info,
                        MachineIRBuilder &B) {
  const Function *Callee = Info.CB->getCalledFunction();
  reportUnsupported(What + " to " + (Callee ? Callee->getName() : "a pointer"),
                    B.getMF().getFunction(), B.getDL(),
                    B.getMF().getSubtarget<GCNSubtarget>());
  Info.IsTailCall = false;
  if (!Info.OrigRet.Ty->isVoidTy())
    for (Register Result : Info.OrigRet.Regs)
      B.buildUndef(Result);
}

bool AMDGPU::rejectImpossibleCall(CallLowering::CallLoweringInfo &Info,
                                  MachineIRBuilder &B) {
  StringRef What;
  if (Info.IsVarArg)
    What = "a variadic call";
  else if (Info.IsTailCall &&
           B.getMF().getTarget().Options.GuaranteedTailCallOpt)
    What = "a required tail call";
  else if (isKernel(Info.CallConv))
    What = "a call with a kernel's calling convention";
  else
    return false;
  rejectCall(What, Info, B);
  return true;
}

unsigned AMDGPU::preloadKernelArguments(ArrayRef<ArrayRef<Register>> VRegs,
                                        CCState &State, MachineIRBuilder &B) {
  MachineFunction &MF = B.getMF();
  const auto &ST = MF.getSubtarget<GCNSubtarget>();
  if (!ST.hasKernargPreload())
    return 0;
  auto &Info = *MF.getInfo<SIMachineFunctionInfo>();
  const DataLayout &DL = MF.getDataLayout();
  unsigned FreeBytes = 4 * Info.getUserSGPRInfo().getNumFreeUserSGPRs();

  // The registers mirror the start of the argument segment, padding and all.
  WordList Words;
  uint64_t Base = ST.getExplicitKernelArgOffset(), End = 0;
  bool InHiddenArguments = false;
  unsigned Count = 0;
  for (const Argument &Arg : MF.getFunction().args()) {
    if (!Arg.hasInRegAttr() || Arg.hasByRefAttr())
      break;
    if (Arg.hasAttribute("amdgpu-hidden-argument") &&
        !std::exchange(InHiddenArguments, true))
      End = alignTo(End, ST.getAlignmentForImplicitArgPtr());
    Type *Ty = Arg.getType();
    uint64_t Offset = alignTo(End, DL.getABITypeAlign(Ty));
    uint64_t Bytes = DL.getTypeStoreSize(Ty);
    if (Base + Offset + Bytes > FreeBytes)
      break;
    End = Offset + DL.getTypeAllocSize(Ty);
    ++Count;
    if (!Bytes)
      continue;

    while (4 * Words.size() < Base + Offset + Bytes) {
      MCRegister Reg =
          Info.addPreloadedKernArg(*ST.getRegisterInfo(), &SGPR_32RegClass, 1,
                                   Words.size(), 0)
              ->front();
      State.AllocateReg(Reg);
      B.getMBB().addLiveIn(Reg);
      Words.push_back(B.buildCopy(LLT::scalar(32), Register(Reg)).getReg(0));
      MF.getRegInfo().addLiveIn(Reg, Words.back());
    }
    SmallVector<LLT> Types;
    SmallVector<uint64_t> Offsets;
    computeValueLLTs(DL, *Ty, Types, &Offsets);
    for (auto [Reg, Inside] : zip_equal(VRegs.consume_front(), Offsets))
      unpackWords(Reg, Words, B, 8 * (Base + Offset + Inside));
  }
  return Count;
}
