//===- PackVGPRs.cpp ------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Moves allocated VGPRs down into the gaps that the allocator left.
///
/// The allocator has no reason to stay low, and tuples fragment the file. This
/// pass changes only the assignment, and keeps every copy that it made free.
//
//===----------------------------------------------------------------------===//

#include "GCNSubtarget.h"
#include "GISel/Pipeline.h"
#include "Packer.h"
#include "SIMachineFunctionInfo.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/LiveRegMatrix.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/VirtRegMap.h"
#include "llvm/InitializePasses.h"

#define DEBUG_TYPE "amdgpu-pack-vgprs"

using namespace llvm;
using namespace llvm::AMDGPU;

namespace {

class VGPRPacking {
public:
  VGPRPacking(MachineFunction &MF, LiveIntervals &LIS, VirtRegMap &VRM,
              LiveRegMatrix &Matrix)
      : MF(MF), MRI(MF.getRegInfo()),
        TRI(*MF.getSubtarget<GCNSubtarget>().getRegisterInfo()), LIS(LIS),
        VRM(VRM), Matrix(Matrix) {}

  bool run();

private:
  /// The allocatable VGPRs of a class, by position.
  struct Places {
    HalfSet Allowed;
    std::array<MCPhysReg, MaxPackedHalves> Registers;
  };

  /// A virtual register in an item.
  struct Member {
    const LiveInterval *Interval;
    unsigned Offset;
  };

  bool isVGPR(MCRegister Reg) const {
    return TRI.getEncodingValue(Reg) & HWEncoding::IS_VGPR;
  }
  unsigned positionOf(MCRegister Reg) const {
    return 2 * TRI.getHWRegIndex(Reg) + isHi16Reg(Reg, TRI);
  }
  unsigned widthOf(Register Reg) const {
    return TRI.getRegSizeInBits(*MRI.getRegClass(Reg)) / 16;
  }
  std::optional<unsigned> positionOf(const MachineOperand &Op) const;
  const Places &placesOf(Register Reg);
  MCRegister registerAt(const Member &M, unsigned Position);

  bool collectIntervals();
  void groupByFreeCopies();
  void addLanes(PackedItem &Item, const Member &M, const LiveRange &Range,
                LaneBitmask Mask) const;
  PackedItem describe(MutableArrayRef<Member> Group);

  MachineFunction &MF;
  const MachineRegisterInfo &MRI;
  const SIRegisterInfo &TRI;
  LiveIntervals &LIS;
  VirtRegMap &VRM;
  LiveRegMatrix &Matrix;

  SmallVector<const LiveInterval *> Intervals;
  std::vector<SlotIndex> Points;
  SmallVector<SmallVector<Member, 1>> Groups;
  DenseSet<Register> Pinned;
  std::map<unsigned, Places> PlacesByClass;
};

class AMDGPUPackVGPRs : public MachineFunctionPass {
public:
  static char ID;

  AMDGPUPackVGPRs() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override;

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<LiveIntervalsWrapperPass>();
    AU.addRequired<VirtRegMapWrapperLegacy>();
    AU.addRequired<LiveRegMatrixWrapperLegacy>();
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
};

} // namespace

std::optional<unsigned>
VGPRPacking::positionOf(const MachineOperand &Op) const {
  Register Reg = Op.getReg();
  MCRegister Whole = Reg.isVirtual() ? VRM.getPhys(Reg) : Reg.asMCReg();
  if (!Whole || !isVGPR(Whole))
    return std::nullopt;
  unsigned SubReg = Op.getSubReg();
  return positionOf(Whole) + (SubReg ? TRI.getSubRegIdxOffset(SubReg) / 16 : 0);
}

const VGPRPacking::Places &VGPRPacking::placesOf(Register Reg) {
  const TargetRegisterClass &Class = *MRI.getRegClass(Reg);
  auto [It, IsNew] = PlacesByClass.try_emplace(Class.getID());
  Places &Result = It->second;
  if (!IsNew)
    return Result;
  unsigned Width = widthOf(Reg);
  for (MCPhysReg Candidate : Class) {
    if (!isVGPR(Candidate) || MRI.isReserved(Candidate))
      continue;
    if (unsigned At = positionOf(Candidate); At + Width <= MaxPackedHalves) {
      Result.Allowed.set(At);
      Result.Registers[At] = Candidate;
    }
  }
  return Result;
}

MCRegister VGPRPacking::registerAt(const Member &M, unsigned Position) {
  return placesOf(M.Interval->reg()).Registers[Position + M.Offset];
}

/// Fails if a register lies beyond those that can be packed.
bool VGPRPacking::collectIntervals() {
  auto AddPoints = [&](const LiveRange &Range) {
    for (const LiveRange::Segment &Segment : Range)
      Points.push_back(Segment.start);
  };
  for (unsigned Index : seq(MRI.getNumVirtRegs())) {
    Register Reg = Register::index2VirtReg(Index);
    if (MRI.reg_nodbg_empty(Reg) || !VRM.hasPhys(Reg) ||
        !isVGPR(VRM.getPhys(Reg)))
      continue;
    if (positionOf(VRM.getPhys(Reg)) + widthOf(Reg) > MaxPackedHalves)
      return false;
    const LiveInterval &Interval = LIS.getInterval(Reg);
    Intervals.push_back(&Interval);
    AddPoints(Interval);
    for_each(Interval.subranges(), AddPoints);
  }
  sort(Points);
  Points.erase(unique(Points), Points.end());
  return true;
}

void VGPRPacking::groupByFreeCopies() {
  IntEqClasses Joined(MRI.getNumVirtRegs());
  for (const MachineBasicBlock &MBB : MF) {
    for (const MachineInstr &MI : MBB.instrs()) {
      if (!MI.isCopy())
        continue;
      std::optional<unsigned> Position = positionOf(MI.getOperand(0));
      if (!Position || Position != positionOf(MI.getOperand(1)))
        continue;
      auto [Dst, Src] = MI.getFirst2Regs();
      if (Dst.isVirtual() && Src.isVirtual())
        Joined.join(Dst.virtRegIndex(), Src.virtRegIndex());
      else
        Pinned.insert(Dst.isVirtual() ? Dst : Src);
    }
  }

  DenseMap<unsigned, unsigned> GroupOfLeader;
  for (const LiveInterval *Interval : Intervals) {
    auto [It, IsNew] = GroupOfLeader.try_emplace(
        Joined.findLeader(Interval->reg().virtRegIndex()), Groups.size());
    if (IsNew)
      Groups.emplace_back();
    Groups[It->second].push_back({Interval, 0});
  }
}

void VGPRPacking::addLanes(PackedItem &Item, const Member &M,
                           const LiveRange &Range, LaneBitmask Mask) const {
  PackedLane Lane;
  for (const LiveRange::Segment &Segment : Range)
    Lane.Ranges.emplace_back(lower_bound(Points, Segment.start) -
                                 Points.begin(),
                             lower_bound(Points, Segment.end) - Points.begin());

  MCRegister Assigned = VRM.getPhys(M.Interval->reg());
  uint64_t Halves = 0;
  for (MCRegUnitMaskIterator It(Assigned, &TRI); It.isValid(); ++It)
    if (auto [Unit, UnitMask] = *It; (UnitMask & Mask).any())
      Halves |= uint64_t(1) << (positionOf(*MCRegUnitRootIterator(Unit, &TRI)) -
                                positionOf(Assigned));
  while (Halves) {
    unsigned First = countr_zero(Halves);
    Lane.Offset = M.Offset + First;
    Lane.Width = countr_one(Halves >> First);
    Item.Lanes.push_back(Lane);
    Halves &= maskTrailingZeros<uint64_t>(First + Lane.Width);
  }
}

PackedItem VGPRPacking::describe(MutableArrayRef<Member> Group) {
  auto PositionOf = [&](const Member &M) {
    return positionOf(VRM.getPhys(M.Interval->reg()));
  };
  PackedItem Item;
  Item.Position = *min_element(map_range(Group, PositionOf));
  Item.Allowed.set();
  for (Member &M : Group) {
    Register Reg = M.Interval->reg();
    M.Offset = PositionOf(M) - Item.Position;
    Item.Width = std::max(Item.Width, M.Offset + widthOf(Reg));
    Item.Allowed &= placesOf(Reg).Allowed >> M.Offset;
    Item.IsPinned |= Pinned.contains(Reg);
    if (!M.Interval->hasSubRanges())
      addLanes(Item, M, *M.Interval, LaneBitmask::getAll());
    for (const LiveInterval::SubRange &Part : M.Interval->subranges())
      addLanes(Item, M, Part, Part.LaneMask);
  }
  return Item;
}

bool VGPRPacking::run() {
  if (!collectIntervals())
    return false;
  groupByFreeCopies();
  SmallVector<PackedItem, 0> Items;
  for (MutableArrayRef<Member> Group : Groups)
    Items.push_back(describe(Group));

  auto AvoidsFixedRegisters = [&](unsigned Index, unsigned Position) {
    return none_of(Groups[Index], [&](const Member &M) {
      MCRegister Reg = registerAt(M, Position);
      return Matrix.checkRegMaskInterference(*M.Interval, Reg) ||
             Matrix.checkRegUnitInterference(*M.Interval, Reg);
    });
  };
  auto CountWaves = [&](unsigned Registers) {
    const auto &Info = *MF.getInfo<SIMachineFunctionInfo>();
    return std::min(MF.getSubtarget<GCNSubtarget>().getOccupancyWithNumVGPRs(
                        Registers, Info.getDynamicVGPRBlockSize()),
                    Info.getMaxWavesPerEU());
  };
  if (!packItems(Items, Points.size(), AvoidsFixedRegisters, CountWaves))
    return false;

  for (const LiveInterval *Interval : Intervals)
    Matrix.unassign(*Interval);
  for (auto [Group, Item] : zip_equal(Groups, Items))
    for (const Member &M : Group)
      Matrix.assign(*M.Interval, registerAt(M, Item.Position));
  return true;
}

bool AMDGPUPackVGPRs::runOnMachineFunction(MachineFunction &MF) {
  // In other functions, a low register may cost a save and a restore.
  if (!MF.getProperties().hasSelected() || skipFunction(MF.getFunction()) ||
      !MF.getInfo<SIMachineFunctionInfo>()->isEntryFunction() ||
      MF.getProperties().hasFailedRegAlloc())
    return false;
  return VGPRPacking(MF, getAnalysis<LiveIntervalsWrapperPass>().getLIS(),
                     getAnalysis<VirtRegMapWrapperLegacy>().getVRM(),
                     getAnalysis<LiveRegMatrixWrapperLegacy>().getLRM())
      .run();
}

char AMDGPUPackVGPRs::ID = 0;

INITIALIZE_PASS_BEGIN(AMDGPUPackVGPRs, DEBUG_TYPE, "AMDGPU pack VGPRs", false,
                      false)
INITIALIZE_PASS_DEPENDENCY(LiveIntervalsWrapperPass)
INITIALIZE_PASS_DEPENDENCY(VirtRegMapWrapperLegacy)
INITIALIZE_PASS_DEPENDENCY(LiveRegMatrixWrapperLegacy)
INITIALIZE_PASS_END(AMDGPUPackVGPRs, DEBUG_TYPE, "AMDGPU pack VGPRs", false,
                    false)

FunctionPass *llvm::createAMDGPUPackVGPRsPass() {
  return new AMDGPUPackVGPRs();
}
