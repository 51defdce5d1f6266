//===- BufferDescriptor.h - Addresses and bounds of buffers ---------------===//

#ifndef AMDGPU_SIM_BUFFERDESCRIPTOR_H
#define AMDGPU_SIM_BUFFERDESCRIPTOR_H

#include "Processor.h"
#include <array>
#include <optional>

namespace llvm::sim {

/// One lane's access, or one dword of a wider one.
struct BufferAccess {
  /// The vector offset plus the immediate, which wraps at 32 bits, plus the
  /// place of this dword in the access, which does not.
  uint64_t Offset = 0;
  uint32_t SOffset = 0;
  std::optional<uint32_t> Index;
  unsigned Lane = 0;
  unsigned Size = 4;
};

class BufferDescriptor {
public:
  BufferDescriptor(Generation Gen, const std::array<uint32_t, 4> &Words);

  /// The address of a vector access, unless it is out of bounds.
  std::optional<uint64_t> address(const BufferAccess &Access,
                                  bool ChecksSOffset) const;

  /// The same for up to a dword of s_buffer_load.
  std::optional<uint64_t> scalarAddress(uint64_t Offset, unsigned Size) const;

  bool isBound() const { return IsBound; }
  /// The element format, numbered as in the field of a typed instruction.
  unsigned format() const { return Format; }
  /// What a formatted load puts in a channel: 0, 1, or 4 plus a component.
  unsigned channelSelect(unsigned Channel) const {
    return (Selects >> (3 * Channel)) & 7;
  }

private:
  enum class Check : uint8_t { IndexAndOffset, Index, NotEmpty, Raw, None };
  Check checkFor(const BufferAccess &Access) const;

  Generation Gen;
  uint64_t Base;
  uint32_t Stride;
  uint32_t ScalarStride;
  uint32_t NumRecords;
  /// The size of a swizzled element, or 0.
  uint32_t ElementSize;
  uint32_t IndexStride;
  uint32_t Selects;
  uint32_t Format = 0;
  bool AddsLane;
  bool IsBound;
  Check SelectedCheck;
};

} // namespace llvm::sim

#endif // AMDGPU_SIM_BUFFERDESCRIPTOR_H
