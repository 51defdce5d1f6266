//===- ControlInstructions.cpp - Branches, barriers and modes -------------===//

#include "Disassembler.h"
#include "Instruction.h"
#include "Wave.h"

using namespace llvm;
using namespace llvm::sim;

static int64_t branchDistance(const MachineInstruction &MI) {
  return int64_t(int16_t(MI.imm16())) * 4;
}

static Action branchIf(const MachineInstruction &MI,
                       Operand::KindType Condition, bool Wanted) {
  return [Test = Operand{Condition}, Wanted,
          Distance = branchDistance(MI)](Wave &W) {
    if (W.read(Test) == Wanted)
      W.PC += Distance;
  };
}

static Action decodeBranch(const MachineInstruction &MI) {
  StringRef Name = MI.mnemonic();
  Operand Link = MI.operand(OpName::sdst, 64);
  Operand Target = MI.operand(OpName::src0, 64);
  if (Name == "s_branch" || Name == "s_call_b64")
    return [Link, Distance = branchDistance(MI)](Wave &W) {
      W.write(Link, W.PC);
      W.PC += Distance;
    };
  if (Name == "s_setpc_b64" || Name == "s_swappc_b64")
    return [=](Wave &W) { W.write(Link, std::exchange(W.PC, W.read(Target))); };
  if (Name == "s_getpc_b64")
    return [=](Wave &W) { W.write(Link, W.PC); };
  if (Name == "s_cbranch_scc0" || Name == "s_cbranch_scc1")
    return branchIf(MI, Operand::SCC, Name.ends_with("1"));
  if (Name == "s_cbranch_vccz" || Name == "s_cbranch_vccnz")
    return branchIf(MI, Operand::VCCZ, !Name.ends_with("nz"));
  if (Name == "s_cbranch_execz" || Name == "s_cbranch_execnz")
    return branchIf(MI, Operand::EXECZ, !Name.ends_with("nz"));
  return nullptr;
}

static void signalBarrier(Wave &W) {
  Workgroup &Group = W.Group;
  W.AwaitedOpening = Group.BarrierOpenings + 1;
  if (++Group.BarrierArrivals == Group.NumWaves) {
    Group.BarrierArrivals = 0;
    ++Group.BarrierOpenings;
  }
}

static void awaitBarrier(Wave &W) { W.Status = Wave::AtBarrier; }

static Action decodeBarrier(const MachineInstruction &MI) {
  constexpr int WorkgroupBarrier = -1;
  StringRef Name = MI.mnemonic();
  if (Name == "s_barrier")
    return [](Wave &W) {
      signalBarrier(W);
      awaitBarrier(W);
    };
  if (Name == "s_barrier_wait" && int16_t(MI.imm16()) == WorkgroupBarrier)
    return awaitBarrier;
  if (int32_t(MI.imm(OpName::src0)) != WorkgroupBarrier)
    return nullptr;
  if (Name == "s_barrier_signal")
    return signalBarrier;
  if (Name == "s_barrier_signal_isfirst")
    return [](Wave &W) {
      W.SCC = W.Group.BarrierArrivals == 0;
      signalBarrier(W);
    };
  return nullptr;
}

static uint32_t insertField(uint32_t Old, uint32_t Value, unsigned Offset,
                            unsigned Size) {
  uint32_t Mask = maskTrailingOnes<uint32_t>(Size) << Offset;
  return (Old & ~Mask) | ((Value << Offset) & Mask);
}

static Action setMode(Operand Value, unsigned Offset, unsigned Size) {
  return [=](Wave &W) {
    W.Mode.Bits = insertField(W.Mode.Bits, W.read(Value), Offset, Size);
  };
}

static Action decodeHardwareRegister(const MachineInstruction &MI) {
  using namespace AMDGPU::Hwreg;
  StringRef Name = MI.mnemonic();
  unsigned Id = MI.imm16() & 63, Offset = (MI.imm16() >> 6) & 31,
           Size = (MI.imm16() >> 11) + 1;
  Operand Reg = MI.operand(OpName::sdst);
  if (Name == "s_setreg_b32" && Id == ID_MODE)
    return setMode(Reg, Offset, Size);
  if (Name == "s_setreg_imm32_b32" && Id == ID_MODE)
    return setMode(Operand::constant(MI.literal()), Offset, Size);

  bool IsClock = MI.Gen != Generation::GFX9 &&
                 (Id == ID_SHADER_CYCLES || Id == ID_SHADER_CYCLES_HI);
  if (Name != "s_getreg_b32" || (Id != ID_MODE && !IsClock))
    return nullptr;
  return [=](Wave &W) {
    uint32_t Value = Id == ID_MODE            ? W.Mode.Bits
                     : Id == ID_SHADER_CYCLES ? Lo_32(W.Clock)
                                              : Hi_32(W.Clock);
    W.write(Reg, (Value >> Offset) & maskTrailingOnes<uint32_t>(Size));
  };
}

/// M0 holds the index in its low byte, and the operands it applies to from bit
/// 12 on.
static Action decodeIndexMode(const MachineInstruction &MI) {
  StringRef Name = MI.mnemonic();
  if (Name == "s_set_gpr_idx_off")
    return [](Wave &W) { W.IndexesVGPRs = false; };
  bool TurnsOn = Name == "s_set_gpr_idx_on";
  Operand Index = MI.operand(OpName::src0);
  std::optional<uint32_t> Operands;
  if (Name != "s_set_gpr_idx_idx")
    Operands = TurnsOn ? MI.imm(OpName::src1) : MI.imm16();
  return [=](Wave &W) {
    W.IndexesVGPRs |= TurnsOn;
    if (Index)
      W.Scalars[M0] = insertField(W.Scalars[M0], W.read(Index), 0, 8);
    if (Operands)
      W.Scalars[M0] = insertField(W.Scalars[M0], *Operands, 12, 4);
  };
}

static Action readClock(Operand Dst) {
  return [=](Wave &W) {
    W.write(Dst, W.Clock);
    W.Loads.issue(Queue::ScalarMemory, Dst);
  };
}

Action sim::decodeControl(const MachineInstruction &MI) {
  constexpr unsigned DebugTrap = 3;
  StringRef Name = MI.mnemonic();
  if (Name == "s_endpgm")
    return [](Wave &W) { W.Status = Wave::Ended; };
  if (Name == "s_trap")
    return [Id = MI.imm16()](Wave &W) {
      if (Id != DebugTrap)
        W.fail("the kernel trapped");
    };
  if (Name == "s_sendmsg" && MI.text().contains("MSG_DEALLOC_VGPRS"))
    return [](Wave &) {};
  if (Name == "s_sendmsg_rtn_b64" && MI.text().contains("GET_REALTIME"))
    return readClock(MI.operand(OpName::sdst, 64));
  if (Name == "s_memtime" || Name == "s_memrealtime")
    return readClock(MI.operand(OpName::sdst, 64));
  if (Name == "s_round_mode" || Name == "s_denorm_mode")
    return setMode(Operand::constant(MI.imm16()),
                   Name == "s_round_mode" ? 0 : 4, 4);
  if (Name.starts_with("s_getreg") || Name.starts_with("s_setreg"))
    return decodeHardwareRegister(MI);
  if (Name.starts_with("s_set_gpr_idx"))
    return decodeIndexMode(MI);
  if (Name.starts_with("s_barrier"))
    return decodeBarrier(MI);
  return decodeBranch(MI);
}
