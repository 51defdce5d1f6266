//===- Recompute.cpp ------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Recomputes cheap values in the blocks that use them, if that lets one more
/// wave run.
///
/// Loop-invariant motion and common subexpressions keep such values in VGPRs
/// for long. The scheduler moves only those with a single user, and leaves no
/// room for the gaps between tuples.
//
//===----------------------------------------------------------------------===//

#include "GCNSubtarget.h"
#include "GISel/Pipeline.h"
#include "SIMachineFunctionInfo.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/CalcSpillWeights.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineCycleAnalysis.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/InitializePasses.h"
#include <numeric>

#define DEBUG_TYPE "amdgpu-recompute-values"

using namespace llvm;

namespace {

/// The first and the last user of a value in a block.
using Span = std::pair<MachineInstr *, MachineInstr *>;

struct Candidate {
  MachineInstr *Def;
  SmallMapVector<MachineBasicBlock *, Span, 2> Spans;

  Register reg() const { return Def->getOperand(0).getReg(); }
};

class Recomputation {
public:
  Recomputation(MachineFunction &MF, LiveIntervals &LIS)
      : MF(MF), MRI(MF.getRegInfo()), ST(MF.getSubtarget<GCNSubtarget>()),
        TII(*ST.getInstrInfo()), TRI(TII.getRegisterInfo()), LIS(LIS) {}

  bool run();

private:
  unsigned pointAt(SlotIndex Index) const {
    return lower_bound(Points, Index) - Points.begin();
  }
  bool isVectorRegister(Register Reg) const {
    return !MRI.reg_nodbg_empty(Reg) && TRI.hasVGPRs(MRI.getRegClass(Reg));
  }
  int halvesIn(Register Reg) const {
    return TRI.getRegSizeInBits(*MRI.getRegClass(Reg)) / 16;
  }

  void measurePressure();
  std::optional<int> findGoal() const;
  std::optional<Candidate> findCandidate(Register Reg) const;
  void setBudgets();
  bool isAffordable(const Candidate &Value) const;
  bool relieves(const Candidate &Value, int Goal);
  void apply(const Candidate &Value);

  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  const GCNSubtarget &ST;
  const SIInstrInfo &TII;
  const SIRegisterInfo &TRI;
  LiveIntervals &LIS;
  MachineCycleInfo Cycles;
  /// Registers that allocation is expected to waste.
  const unsigned Gaps = ST.needsAlignedVGPRs() ? 4 : 1;
  /// How many more instructions each cycle, or the rest, may get.
  DenseMap<const MachineCycle *, int> Budgets;

  std::vector<SlotIndex> Points;
  /// Halves of registers that are live after each point.
  std::vector<int> Pressure;
};

class AMDGPURecomputeValues : public MachineFunctionPass {
public:
  static char ID;

  AMDGPURecomputeValues() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    return MF.getProperties().hasSelected() && MF.size() > 1 &&
           !skipFunction(MF.getFunction()) &&
           Recomputation(MF, getAnalysis<LiveIntervalsWrapperPass>().getLIS())
               .run();
  }

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<LiveIntervalsWrapperPass>();
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
};

} // namespace

void Recomputation::measurePressure() {
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      if (!MI.isDebugOrPseudoInstr())
        Points.push_back(LIS.getInstructionIndex(MI).getRegSlot());

  Pressure.resize(Points.size() + 1);
  auto Add = [&](const LiveRange &Range, int Halves) {
    for (const LiveRange::Segment &Segment : Range) {
      Pressure[pointAt(Segment.start)] += Halves;
      Pressure[pointAt(Segment.end)] -= Halves;
    }
  };
  for (unsigned Index : seq(MRI.getNumVirtRegs())) {
    Register Reg = Register::index2VirtReg(Index);
    if (!isVectorRegister(Reg))
      continue;
    const LiveInterval &Interval = LIS.getInterval(Reg);
    if (!Interval.hasSubRanges())
      Add(Interval, halvesIn(Reg));
    for (const LiveInterval::SubRange &Part : Interval.subranges())
      Add(Part, Part.LaneMask.getNumLanes());
  }
  std::partial_sum(Pressure.begin(), Pressure.end(), Pressure.begin());
}

/// The pressure at which one more wave would fit, if it is near.
std::optional<int> Recomputation::findGoal() const {
  const auto &Info = *MF.getInfo<SIMachineFunctionInfo>();
  unsigned BlockSize = Info.getDynamicVGPRBlockSize();
  unsigned Peak = divideCeil(*max_element(Pressure), 2);
  unsigned Waves = ST.getOccupancyWithNumVGPRs(Peak + Gaps, BlockSize);
  if (Waves >= std::min(Info.getMaxWavesPerEU(),
                        ST.getOccupancyWithWorkGroupSizes(MF).second))
    return std::nullopt;
  unsigned Goal = ST.getMaxNumVGPRs(Waves + 1, BlockSize) - Gaps;
  if (Peak > Goal + Goal / 4)
    return std::nullopt;
  return 2 * Goal;
}

std::optional<Candidate> Recomputation::findCandidate(Register Reg) const {
  if (!MRI.hasOneDef(Reg))
    return std::nullopt;
  MachineInstr *Def = MRI.getVRegDef(Reg);
  if (Def->getNumDefs() != 1 || Def->getOperand(0).getSubReg() ||
      halvesIn(Reg) > 4 || Def->mayLoadOrStore() ||
      !(Def->isFullCopy() || TII.isReMaterializable(*Def)) ||
      any_of(Def->all_uses(), [&](const MachineOperand &Use) {
        return Use.getReg().isPhysical() && !TII.isIgnorableUse(Use);
      }))
    return std::nullopt;

  Candidate Result{Def, {}};
  // After a cycle, a scalar operand no longer has each lane's last value.
  const MachineCycle *Cycle = Cycles.getCycle(Def->getParent());
  for (MachineInstr &User : MRI.use_nodbg_instructions(Reg)) {
    MachineBasicBlock *MBB = User.getParent();
    if (MBB == Def->getParent() || User.isBundled() || User.isTerminator() ||
        (Cycle && !Cycle->contains(MBB)))
      return std::nullopt;
    auto &[First, Last] =
        Result.Spans.try_emplace(MBB, &User, &User).first->second;
    SlotIndex At = LIS.getInstructionIndex(User);
    if (At < LIS.getInstructionIndex(*First))
      First = &User;
    if (At > LIS.getInstructionIndex(*Last))
      Last = &User;
  }
  if (!all_of(make_second_range(Result.Spans), [&](Span Users) {
        SlotIndex At = LIS.getInstructionIndex(*Users.first).getRegSlot(true);
        return VirtRegAuxInfo::allUsesAvailableAt(Def, At, LIS, MRI, TII);
      }))
    return std::nullopt;
  return Result;
}

void Recomputation::setBudgets() {
  constexpr int InstructionsForOneMore = 25;
  for (const MachineBasicBlock &MBB : MF)
    Budgets[Cycles.getCycle(&MBB)] += count_if(
        MBB, [](const MachineInstr &MI) { return !MI.isDebugOrPseudoInstr(); });
  for (int &Budget : make_second_range(Budgets))
    Budget /= InstructionsForOneMore;
}

bool Recomputation::isAffordable(const Candidate &Value) const {
  return all_of(make_first_range(Value.Spans), [&](MachineBasicBlock *MBB) {
    return Budgets.lookup(Cycles.getCycle(MBB)) >= int(Value.Spans.size());
  });
}

/// If recomputing lowers the pressure where it is too high, accounts for that.
bool Recomputation::relieves(const Candidate &Value, int Goal) {
  int Halves = halvesIn(Value.reg()), Relief = 0;
  auto Visit = [&](function_ref<void(int &Level, int Change)> Do) {
    auto Over = [&](SlotIndex Start, SlotIndex End, int Change) {
      for (unsigned Point : seq(pointAt(Start), pointAt(End)))
        Do(Pressure[Point], Change);
    };
    for (const LiveRange::Segment &Segment : LIS.getInterval(Value.reg()))
      Over(Segment.start, Segment.end, -Halves);
    for (auto [First, Last] : make_second_range(Value.Spans))
      Over(LIS.getInstructionIndex(*First), LIS.getInstructionIndex(*Last),
           Halves);
  };
  Visit([&](int &Level, int Change) { Relief -= Level > Goal ? Change : 0; });
  if (Relief > 0)
    Visit([](int &Level, int Change) { Level += Change; });
  return Relief > 0;
}

void Recomputation::apply(const Candidate &Value) {
  Register Old = Value.reg();
  SmallDenseMap<const MachineBasicBlock *, Register> Copies;
  for (auto &[MBB, Users] : Value.Spans) {
    Register New = Copies[MBB] = MRI.cloneVirtualRegister(Old);
    TII.reMaterialize(*MBB, Users.first, New, 0, *Value.Def);
    LIS.InsertMachineInstrInMaps(*Users.first->getPrevNode());
  }
  for (MachineOperand &Use : make_early_inc_range(MRI.use_nodbg_operands(Old)))
    Use.setReg(Copies[Use.getParent()->getParent()]);
  MRI.markUsesInDebugValueAsUndef(Old);
  LIS.RemoveMachineInstrFromMaps(*Value.Def);
  Value.Def->eraseFromParent();
  LIS.removeInterval(Old);
  for (MachineBasicBlock *MBB : make_first_range(Value.Spans))
    LIS.createAndComputeVirtRegInterval(Copies[MBB]);
}

bool Recomputation::run() {
  measurePressure();
  std::optional<int> Goal = findGoal();
  if (!Goal)
    return false;

  Cycles.compute(MF);
  SmallVector<Candidate, 0> Candidates;
  for (unsigned Index : seq(MRI.getNumVirtRegs()))
    if (Register Reg = Register::index2VirtReg(Index); isVectorRegister(Reg))
      if (std::optional<Candidate> Value = findCandidate(Reg))
        Candidates.push_back(std::move(*Value));
  sort(Candidates, [](const Candidate &A, const Candidate &B) {
    return std::pair(A.Spans.size(), A.reg().id()) <
           std::pair(B.Spans.size(), B.reg().id());
  });

  setBudgets();
  SmallVector<const Candidate *> Chosen;
  DenseSet<Register> Results, Operands;
  for (const Candidate &Value : Candidates) {
    auto Uses = map_range(Value.Def->all_uses(), [](const MachineOperand &Use) {
      return Use.getReg();
    });
    if (!isAffordable(Value) || Operands.contains(Value.reg()) ||
        any_of(Uses, [&](Register Use) { return Results.contains(Use); }) ||
        !relieves(Value, *Goal))
      continue;
    for (MachineBasicBlock *MBB : make_first_range(Value.Spans))
      --Budgets[Cycles.getCycle(MBB)];
    Results.insert(Value.reg());
    Operands.insert_range(Uses);
    Chosen.push_back(&Value);
  }
  if (*max_element(Pressure) > *Goal + 2 * int(Gaps))
    return false;

  for (const Candidate *Value : Chosen)
    apply(*Value);
  return !Chosen.empty();
}

char AMDGPURecomputeValues::ID = 0;

INITIALIZE_PASS_BEGIN(AMDGPURecomputeValues, DEBUG_TYPE,
                      "AMDGPU recompute values", false, false)
INITIALIZE_PASS_DEPENDENCY(LiveIntervalsWrapperPass)
INITIALIZE_PASS_END(AMDGPURecomputeValues, DEBUG_TYPE,
                    "AMDGPU recompute values", false, false)

FunctionPass *llvm::createAMDGPURecomputeValuesPass() {
  return new AMDGPURecomputeValues();
}
