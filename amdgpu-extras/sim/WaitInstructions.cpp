//===- WaitInstructions.cpp - Waits, and hints with no effect -------------===//

#include "Disassembler.h"
#include "Instruction.h"
#include "Wave.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/TargetParser/TargetParser.h"

using namespace llvm;
using namespace llvm::sim;

static constexpr unsigned NoWait = ~0U;

static Action waitFor(unsigned VectorMemory, unsigned LDS, unsigned Scalar) {
  return [=](Wave &W) {
    W.Loads.wait(Queue::VectorMemory, VectorMemory);
    W.Loads.wait(Queue::LDS, LDS);
    W.Loads.wait(Queue::ScalarMemory, Scalar);
  };
}

/// Caches, timing and stores' counters are not modelled.
static bool hasNoEffect(StringRef Name) {
  static const StringSet<> Names = {"buffer_gl0_inv",
                                    "buffer_gl1_inv",
                                    "buffer_inv",
                                    "buffer_invl2",
                                    "buffer_wbinvl1",
                                    "buffer_wbinvl1_vol",
                                    "buffer_wbl2",
                                    "ds_nop",
                                    "global_inv",
                                    "global_wb",
                                    "global_wbinv",
                                    "s_buffer_prefetch_data",
                                    "s_clause",
                                    "s_dcache_inv",
                                    "s_dcache_inv_vol",
                                    "s_dcache_wb",
                                    "s_dcache_wb_vol",
                                    "s_decperflevel",
                                    "s_delay_alu",
                                    "s_gl1_inv",
                                    "s_icache_inv",
                                    "s_incperflevel",
                                    "s_nop",
                                    "s_prefetch_data",
                                    "s_prefetch_inst",
                                    "s_prefetch_data_pc_rel",
                                    "s_setprio",
                                    "s_prefetch_inst_pc_rel",
                                    "s_sleep",
                                    "s_set_inst_prefetch_distance",
                                    "s_sleep_var",
                                    "s_ttracedata",
                                    "s_ttracedata_imm",
                                    "s_version",
                                    "s_wait_alu",
                                    "s_wait_bvhcnt",
                                    "s_wait_event",
                                    "s_wait_expcnt",
                                    "s_wait_samplecnt",
                                    "s_wait_storecnt",
                                    "s_waitcnt_depctr",
                                    "s_waitcnt_expcnt",
                                    "s_waitcnt_vscnt",
                                    "s_wakeup",
                                    "v_nop",
                                    "v_pipeflush"};
  return Names.contains(Name);
}

/// These count in the vector memory queue on gfx9, as stores do there, and the
/// invalidation does on gfx12.
static bool isCountedCacheControl(const MachineInstruction &MI) {
  return MI.Gen == Generation::GFX9 ? MI.is(SIInstrFlags::MUBUF)
                                    : MI.mnemonic() == "global_inv";
}

Action sim::decodeWait(const MachineInstruction &MI) {
  StringRef Name = MI.mnemonic();
  unsigned Count = MI.imm16();
  if (hasNoEffect(Name) && isCountedCacheControl(MI))
    return [](Wave &W) { W.issue(Queue::VectorMemory, {}); };
  if (hasNoEffect(Name))
    return [](Wave &) {};
  if (Name == "s_wait_idle" ||
      (Name == "s_waitcnt" && MI.Gen == Generation::GFX12))
    return waitFor(0, 0, 0);
  if (Name == "s_waitcnt") {
    AMDGPU::IsaVersion Version = {MI.Gen == Generation::GFX9 ? 9U : 11U, 0, 0};
    AMDGPU::Waitcnt Counts = AMDGPU::decodeWaitcnt(Version, Count);
    return waitFor(Counts.LoadCnt, Counts.DsCnt, Counts.DsCnt);
  }

  // The gfx11 forms that add a register to the count are not supported.
  if (MI.operand(OpName::sdst).Kind == Operand::Scalar)
    return nullptr;
  if (Name == "s_waitcnt_vmcnt" || Name == "s_wait_loadcnt")
    return waitFor(Count, NoWait, NoWait);
  if (Name == "s_waitcnt_lgkmcnt")
    return waitFor(NoWait, Count, Count);
  if (Name == "s_wait_dscnt")
    return waitFor(NoWait, Count, NoWait);
  if (Name == "s_wait_kmcnt")
    return waitFor(NoWait, NoWait, Count);
  if (Name == "s_wait_loadcnt_dscnt")
    return waitFor((Count >> 8) & 63, Count & 63, NoWait);
  if (Name == "s_wait_storecnt_dscnt")
    return waitFor(NoWait, Count & 63, NoWait);
  return nullptr;
}
