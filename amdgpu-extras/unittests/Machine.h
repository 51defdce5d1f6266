//===- Machine.h - One wave that runs assembly text -----------------------===//

#ifndef AMDGPU_SIM_MACHINE_H
#define AMDGPU_SIM_MACHINE_H

#include "Wave.h"
#include "gtest/gtest.h"

namespace llvm::sim {

constexpr Generation GFX9 = Generation::GFX9, GFX11 = Generation::GFX11,
                     GFX12 = Generation::GFX12;

/// It starts with each lane's number in v0, and in the mode of a compiled
/// kernel: rounding to nearest, denormals, and IEEE rules.
class Machine {
public:
  using Values = std::vector<uint32_t>;

  explicit Machine(Generation Gen, unsigned NumLanes = 64);

  /// Runs lines without branches, and returns the first fault's message.
  std::string tryRun(StringRef Assembly);

  Machine &run(StringRef Assembly) {
    EXPECT_EQ(tryRun(Assembly), "") << Assembly.str();
    return *this;
  }

  /// Sets every lane of v1, v2 and so on.
  Machine &with(const Values &Inputs);

  /// Returns the address of a new buffer, which it also puts in s[0:1].
  uint64_t allocate(const Values &Dwords);
  Values contents(uint64_t Address);

  uint32_t v(unsigned Reg, unsigned Lane = 0) { return W.row(Reg)[Lane]; }
  Values lanes(unsigned Reg, const std::vector<unsigned> &Lanes);
  uint32_t s(unsigned Reg) const { return W.Scalars[Reg]; }

  Memory Mem;
  Workgroup Group;
  Wave W;
};

} // namespace llvm::sim

#endif // AMDGPU_SIM_MACHINE_H
