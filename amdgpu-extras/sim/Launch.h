//===- Launch.h - The amdhsa launch state ---------------------------------===//

#ifndef AMDGPU_SIM_LAUNCH_H
#define AMDGPU_SIM_LAUNCH_H

#include "Kernel.h"
#include "Wave.h"

namespace llvm::sim {

/// The value for one of a kernel's explicit parameters.
struct KernelArgument {
  enum KindType : uint8_t { Value, Buffer, Local };

  KindType Kind = Value;
  /// The bytes of a value.
  std::vector<uint8_t> Bytes;
  /// The device address of a buffer, or the size of a block of LDS.
  uint64_t Number = 0;
};

struct LaunchShape {
  /// Sizes in work-items. The last workgroup in each dimension may be partial.
  Dim3 Grid = {1, 1, 1};
  Dim3 Block = {1, 1, 1};
  Dim3 GlobalOffset = {0, 0, 0};
  unsigned Dimensions = 1;
  uint32_t DynamicLDSSize = 0;
  /// Extra scratch for each lane of a kernel whose stack size is not known.
  uint32_t DynamicStackSize = 16384;
};

/// The memory that a dispatch reads, and the registers its waves start with.
class Launch {
public:
  Launch(const Kernel &K, Generation Gen, const LaunchShape &Shape, Memory &Mem)
      : K(K), Gen(Gen), Shape(Shape), Mem(Mem) {}
  Launch(const Launch &) = delete;
  Launch &operator=(const Launch &) = delete;
  ~Launch();

  /// Checks the shape and arguments against the metadata, and lays them out.
  Error prepare(ArrayRef<KernelArgument> Arguments);

  Dim3 numWorkgroups() const;
  void startWorkgroup(Workgroup &Group, const Dim3 &Id) const;
  void startWave(Wave &W, const Dim3 &GroupId, unsigned Index) const;

private:
  Error checkShape() const;
  Error placeExplicit(const Parameter &P, const KernelArgument &Argument);
  uint64_t hiddenValue(StringRef Kind) const;
  std::vector<uint8_t> dispatchPacket() const;
  Error allocate(StringRef Name, std::vector<uint8_t> Bytes, uint64_t &Address);
  Dim3 workgroupSize(const Dim3 &Id) const;
  uint64_t scratchSize() const;
  void setUserSGPRs(Wave &W) const;
  void setSystemSGPRs(Wave &W, const Dim3 &GroupId, unsigned Index) const;

  const Kernel &K;
  Generation Gen;
  LaunchShape Shape;
  Memory &Mem;
  std::vector<uint8_t> Kernarg;
  uint64_t LDSSize = 0;
  uint64_t KernargAddress = 0;
  uint64_t PacketAddress = 0;
  uint64_t QueueAddress = 0;
};

} // namespace llvm::sim

#endif // AMDGPU_SIM_LAUNCH_H
