//===- WaterfallEmitter.cpp -----------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The one emitter of waterfall loops. SIOptimizeVGPRLiveRange knows this
/// shape:
///
///   before:  saved = exec
///   header:  key = first lane; remaining = exec; exec &= (value == key)
///   body:    ...; exec ^= remaining; if (exec) goto header
///   restore: exec = saved
//
//===----------------------------------------------------------------------===//

#include "WaterfallEmitter.h"
#include "AMDGPULaneMaskUtils.h"
#include "GCNSubtarget.h"
#include "Keys.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::AMDGPU;

MachineBasicBlock &AMDGPU::splitBlock(MachineBasicBlock &MBB,
                                      MachineBasicBlock::iterator From) {
  MachineFunction &MF = *MBB.getParent();
  MachineBasicBlock &Tail = *MF.CreateMachineBasicBlock();
  MF.insert(std::next(MBB.getIterator()), &Tail);
  Tail.splice(Tail.end(), &MBB, From, MBB.end());
  Tail.transferSuccessorsAndUpdatePHIs(&MBB);
  MBB.addSuccessor(&Tail);
  return Tail;
}

/// Returns an empty block by which \p Loop now goes to \p Exit.
static MachineBasicBlock &splitExitEdge(MachineBasicBlock &Loop,
                                        MachineBasicBlock *Exit,
                                        MachineIRBuilder &B) {
  B.setMBB(Loop);
  if (Loop.back().getOpcode() != G_BR)
    B.buildBr(*Loop.getNextNode());
  MachineFunction &MF = *Loop.getParent();
  MachineBasicBlock &Edge = *MF.CreateMachineBasicBlock();
  MF.insert(std::next(Loop.getIterator()), &Edge);
  Loop.ReplaceUsesOfBlockWith(Exit, &Edge);
  Exit->replacePhiUsesWith(&Loop, &Edge);
  Edge.addSuccessor(Exit);
  B.setMBB(Edge);
  splitBlock(Edge, B.buildBr(*Exit).getInstr());
  return Edge;
}

/// Takes the pair from the value that it is part of, if there is one. A merge
/// in each loop would cost the coalescer a pass over that value's live range.
static Register buildVectorPair(Register Low, Register High, BankBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  const auto *Words = dyn_cast<GUnmerge>(MRI.getVRegDef(Low));
  unsigned Index = MRI.getOneDef(Low)->getOperandNo();
  if (!Words || Words->getNumDefs() % 2 || Words->getReg(Index ^ 1) != High)
    return B.buildMergeValues(BankBuilder::S64, {Low, High}).getReg(0);
  Register Whole = Words->getSourceReg();
  return Words->getNumDefs() == 2
             ? B.buildCast(BankBuilder::S64, Whole).getReg(0)
             : B.buildUnmerge(BankBuilder::S64, Whole).getReg(Index / 2);
}

/// The lanes that have the key of the first one.
static Register buildMatchingLanes(ArrayRef<LaneRead> Key, BankBuilder &B) {
  BankBuilder::OnUnit Scope(B, Bank::Vector);
  Register All;
  while (!Key.empty()) {
    LaneRead Part = Key.consume_front();
    if (!Key.empty() && isPair(Part.Vector, Key.front().Vector, *B.getMRI())) {
      LaneRead High = Key.consume_front();
      Part = {buildVectorPair(Part.Vector, High.Vector, B),
              B.buildMergeValues(BankBuilder::S64, {Part.Scalar, High.Scalar})
                  .getReg(0)};
      setBank(Part.Scalar, Bank::Scalar, *B.getMRI());
    }
    auto Same = B.buildICmp(CmpInst::ICMP_EQ, BankBuilder::S1,
                            B.buildCopy(B.typeOf(Part.Scalar), Part.Scalar),
                            Part.Vector);
    All = (All ? B.buildAnd(BankBuilder::S1, All, Same) : Same).getReg(0);
  }
  return All;
}

static void emitWaterfall(const Waterfall &Loop, BankBuilder &B) {
  const GCNSubtarget &ST = B.getSubtarget();
  const LaneMaskConstants &Mask = LaneMaskConstants::get(ST);
  const TargetRegisterClass *MaskClass =
      ST.getRegisterInfo()->getWaveMaskRegClass();
  MachineInstr &FirstRead = *B.getMRI()->getVRegDef(Loop.Key.front().Scalar);
  B.setDebugLoc(Loop.BodyLast->getDebugLoc());

  MachineBasicBlock &Before = *Loop.BodyFirst->getParent();
  MachineInstr &Last = *Loop.BodyLast;
  MachineBasicBlock *Latch = nullptr;
  if (Loop.Exit)
    Latch = &splitExitEdge(*Last.getParent(), Loop.Exit, B);
  else
    splitBlock(*Last.getParent(), std::next(MachineBasicBlock::iterator(Last)));
  splitBlock(Before, Loop.BodyFirst);
  if (!Latch)
    Latch = Last.getParent();
  // After the last loop of a kernel, no lane needs to be switched on again.
  MachineBasicBlock &After = **Latch->succ_begin();
  bool EndsKernel = !After.empty() && After.front().getOpcode() == S_ENDPGM;
  MachineBasicBlock &Restore = splitBlock(*Latch, Latch->end());
  MachineBasicBlock &Header = splitBlock(Before, FirstRead);
  Latch->addSuccessor(&Header);

  B.setMBB(Header);
  Register Matching = buildMatchingLanes(Loop.Key, B);
  Register Lanes = B.getMRI()->createVirtualRegister(
      {MaskClass, LLT::scalar(ST.getWavefrontSize())});
  B.buildIntrinsic(Intrinsic::amdgcn_ballot, Lanes).addUse(Matching);
  auto Remaining = B.buildInstr(Mask.AndSaveExecOpc, {MaskClass}, {Lanes});
  B.getMRI()->setSimpleHint(Remaining.getReg(0), Lanes);

  B.setMBB(*Latch);
  B.buildInstr(Mask.XorTermOpc, {Mask.ExecReg}, {Mask.ExecReg, Remaining});
  B.buildInstr(SI_WATERFALL_LOOP).addMBB(&Header);

  if (EndsKernel)
    return;
  B.setMBB(Before);
  auto Saved = B.buildInstr(Mask.MovOpc, {MaskClass}, {Mask.ExecReg});
  B.setMBB(Restore);
  // Optimizations put code after a leading write of exec, but before a
  // terminator. The fast register allocator may reload before either, so it
  // gets a block with nothing else to use a register.
  bool IsOptimized =
      B.getMF().getTarget().getOptLevel() != CodeGenOptLevel::None;
  B.buildInstr(IsOptimized ? Mask.MovOpc : Mask.MovTermOpc, {Mask.ExecReg},
               {Saved});
}

void AMDGPU::emitWaterfalls(ArrayRef<Waterfall> Loops, BankBuilder &B) {
  // From the last, so that no instruction moves twice.
  for (const Waterfall &Loop : reverse(Loops))
    emitWaterfall(Loop, B);
}
