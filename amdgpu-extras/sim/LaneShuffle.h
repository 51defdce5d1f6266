//===- LaneShuffle.h - Moves values between lanes -------------------------===//

#ifndef AMDGPU_SIM_LANESHUFFLE_H
#define AMDGPU_SIM_LANESHUFFLE_H

#include "Processor.h"
#include <array>
#include <optional>

namespace llvm::sim {

class MachineInstruction;

struct LaneShuffle {
  static constexpr int NoLane = -1;

  /// For each lane, the lane that it reads.
  std::array<int8_t, MaxLanes> From = {};
  LaneMask Enabled = ~LaneMask(0);
  bool ReadsInactiveLanes = false;
  /// Whether a lane with nothing to read gets 0, instead of being disabled.
  bool ZeroesInvalid = true;

  /// The shuffle in which each lane reads \p Source(lane).
  template <typename Fn> static LaneShuffle of(unsigned NumLanes, Fn Source) {
    LaneShuffle Shuffle;
    for (unsigned Lane = 0; Lane != NumLanes; ++Lane)
      Shuffle.From[Lane] = Source(Lane);
    return Shuffle;
  }

  /// Shuffles one row for the lanes in \p Exec, and returns those that are to
  /// write their result.
  LaneMask apply(LaneMask Exec, const uint32_t *In, uint32_t *Out) const;
};

/// The lane that two bits of \p Selects choose in each group of four.
unsigned quadPermute(unsigned Lane, unsigned Selects);

/// The shuffle of a DPP8 or DPP16 instruction, unless its control is invalid.
std::optional<LaneShuffle> decodeDPP(const MachineInstruction &MI);

} // namespace llvm::sim

#endif // AMDGPU_SIM_LANESHUFFLE_H
