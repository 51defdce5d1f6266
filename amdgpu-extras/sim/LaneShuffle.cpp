//===- LaneShuffle.cpp - Moves values between lanes -----------------------===//

#include "LaneShuffle.h"
#include "Disassembler.h"
#include "Wave.h"

using namespace llvm;
using namespace llvm::sim;

LaneMask LaneShuffle::apply(LaneMask Exec, const uint32_t *In,
                            uint32_t *Out) const {
  LaneMask Writes = Exec & Enabled;
  forEachLane(Writes, [&](unsigned Lane) {
    bool Valid = From[Lane] != NoLane &&
                 (ReadsInactiveLanes || ((Exec >> From[Lane]) & 1));
    Out[Lane] = Valid ? In[From[Lane]] : 0;
    if (!Valid && !ZeroesInvalid)
      Writes &= ~(LaneMask(1) << Lane);
  });
  return Writes;
}

unsigned sim::quadPermute(unsigned Lane, unsigned Selects) {
  return (Lane & ~3U) | ((Selects >> (Lane % 4 * 2)) & 3);
}

static std::optional<int> sourceLane(int Control, int Lane) {
  using namespace AMDGPU::DPP;
  constexpr int None = LaneShuffle::NoLane;
  int Row = Lane & ~15, Column = Lane & 15, Amount = Control & 15;
  if (Control <= int(QUAD_PERM_LAST))
    return quadPermute(Lane, Control);
  switch (Control - Amount) {
  case ROW_SHL0:
    return Column + Amount < 16 ? Lane + Amount : None;
  case ROW_SHR0:
    return Column >= Amount ? Lane - Amount : None;
  case ROW_ROR0:
    return Row | ((Column - Amount) & 15);
  case ROW_SHARE0:
    return Row | Amount;
  case ROW_XMASK0:
    return Lane ^ Amount;
  default:
    break;
  }
  switch (Control) {
  case WAVE_SHL1:
    return Lane < 63 ? Lane + 1 : None;
  case WAVE_ROL1:
    return (Lane + 1) & 63;
  case WAVE_SHR1:
    return Lane > 0 ? Lane - 1 : None;
  case WAVE_ROR1:
    return (Lane - 1) & 63;
  case ROW_MIRROR:
    return Lane ^ 15;
  case ROW_HALF_MIRROR:
    return Lane ^ 7;
  case BCAST15:
    return Row ? Row - 1 : None;
  case BCAST31:
    return Lane >= 32 ? 31 : None;
  default:
    return std::nullopt;
  }
}

std::optional<LaneShuffle> sim::decodeDPP(const MachineInstruction &MI) {
  if (MI.has(OpName::dpp8)) {
    uint32_t Selects = MI.imm(OpName::dpp8);
    LaneShuffle Shuffle = LaneShuffle::of(MI.NumLanes, [&](unsigned Lane) {
      return (Lane & ~7U) | ((Selects >> (Lane % 8 * 3)) & 7);
    });
    Shuffle.ReadsInactiveLanes = MI.imm(OpName::fi) == AMDGPU::DPP::DPP8_FI_1;
    return Shuffle;
  }

  LaneShuffle Shuffle;
  Shuffle.ReadsInactiveLanes = MI.imm(OpName::fi);
  Shuffle.ZeroesInvalid = MI.imm(OpName::bound_ctrl);
  int64_t Rows = MI.imm(OpName::row_mask), Banks = MI.imm(OpName::bank_mask);
  int Control = int(MI.imm(OpName::dpp_ctrl));
  for (int Lane = 0; Lane != int(MI.NumLanes); ++Lane) {
    std::optional<int> Source = sourceLane(Control, Lane);
    if (!Source)
      return std::nullopt;
    Shuffle.From[Lane] = int8_t(*Source);
    if (!((Rows >> (Lane / 16)) & (Banks >> (Lane / 4 % 4)) & 1))
      Shuffle.Enabled &= ~(LaneMask(1) << Lane);
  }
  return Shuffle;
}
